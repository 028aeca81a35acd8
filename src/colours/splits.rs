//! Spells out a tile: every way in which it splits the rows, and the columns, between the colours.

use super::patterns::{LANES, Pattern, STREAM};
use crate::plan::colours::classes::reflected;
use crate::plan::colours::spread::{least, spread};
use crate::plan::colours::tile::{Axis, Tile};

pub const LIGHT: usize = 0;
pub const DARK: usize = 1;

/// Every field holds the rows, then the columns.
#[derive(Clone, Default)]
pub struct Splits {
    /// For each colour and split, the lines of the colour's two lattices.
    pub colours: [[Vec<Pattern>; 2]; 2],
    pub weights: [Vec<u32>; 2],
}

impl Splits {
    /// With `mirror`, which needs an empty odd board, a split also stands for its mirror image.
    pub fn new(tile: &Tile, mirror: bool) -> Self {
        let mut splits = Self::default();
        splits.add(0, &tile.rows, mirror);
        splits.add(1, &tile.columns, mirror);
        for colour in [LIGHT, DARK] {
            let first = splits.colours[colour][0][0];
            if first[STREAM].count_ones() > first[LANES].count_ones() {
                splits.swap_lattices(colour);
            }
        }
        splits
    }

    #[inline(never)]
    fn add(&mut self, axis: usize, Axis { free, sets }: &Axis, mirror: bool) {
        for odd in &sets[1] {
            let image = reflected(odd.set, free[1]);
            let copies = if mirror { (odd.set.cmp(&image) as i32 + 1) as u32 } else { 1 };
            for even in sets[0].iter().filter(|_| copies > 0) {
                let dark = [free[0] ^ even.set, free[1] ^ odd.set];
                self.colours[LIGHT][axis].push([even.set, odd.set]);
                // The dark squares of the even rows are in the odd columns.
                self.colours[DARK][axis].push(if axis == 0 { dark } else { [dark[1], dark[0]] });
                self.weights[axis].push(copies * even.weight.min(odd.weight));
            }
        }
    }

    /// Makes the stream the lanes. The lanes start as the lattice with more queens.
    #[inline(never)]
    pub fn swap_lattices(&mut self, colour: usize) {
        for patterns in &mut self.colours[colour] {
            patterns.iter_mut().for_each(|pattern| pattern.swap(STREAM, LANES));
        }
    }

    pub fn queens(&self, colour: usize) -> u32 {
        self.colours[colour][0][0].iter().map(|lines| lines.count_ones()).sum()
    }

    /// Drops the splits that leave a colour [too little room](crate::plan::colours::spread) with
    /// any split of the other axis. `None` if that is all of them.
    pub fn with_room(mut self) -> Option<Self> {
        let (light, dark) = (self.queens(LIGHT), self.queens(DARK));
        if light.max(dark) < 2 * light.min(dark) {
            return Some(self); // Too few would go to pay for the test.
        }
        let (crowded, least) = (if light > dark { LIGHT } else { DARK }, least(light.max(dark)));
        let widest = [0, 1].map(|axis| widest(&self.colours[crowded][axis]));
        for axis in 0..2 {
            self.keep(crowded, axis, least.saturating_sub(widest[1 - axis]));
        }
        self.weights.iter().all(|weights| !weights.is_empty()).then_some(self)
    }

    /// Keeps the splits of an axis in which a colour's lines have at least this spread.
    #[inline(never)]
    fn keep(&mut self, colour: usize, axis: usize, needed: u32) {
        let mut kept = 0;
        for i in 0..self.weights[axis].len() {
            let [stream, lanes] = self.colours[colour][axis][i];
            if spread(stream | lanes) >= needed {
                self.colours.iter_mut().for_each(|colour| colour[axis][kept] = colour[axis][i]);
                self.weights[axis][kept] = self.weights[axis][i];
                kept += 1;
            }
        }
        self.colours.iter_mut().for_each(|colour| colour[axis].truncate(kept));
        self.weights[axis].truncate(kept);
    }
}

#[inline(never)]
fn widest(patterns: &[Pattern]) -> u32 {
    patterns.iter().fold(0, |most, [stream, lanes]| most.max(spread(stream | lanes)))
}
