//! The plan `colours-1`: a unit fixes, up to a class, which rows and columns hold light queens.
//!
//! ```text
//!                  even columns   odd columns
//!   even rows      light: a × b   dark: ~a × ~d
//!   odd rows       dark: ~c × ~b  light: c × d
//! ```
//!
//! A [`Term`] fixes the sizes of the four sets. A **band** also fixes the [`classes`] of a and c. A unit
//! is a [`Tile`] of a band: a run of the sets of b, by a run of those of d.

pub mod classes;
pub mod columns;
pub mod spread;
pub mod term;
pub mod tile;

use super::{Extent, golden_stride, uses_symmetry};
use crate::board::Board;
use classes::{Class, Lines, bracelets, neighbours, subsets};
use columns::Columns;
use term::{A, B, C, D, Rule, Term, free_lines, terms};
use tile::{Axis, Tile, Weighted};

/// The most free rows that this plan takes.
pub const MAX_FREE_ROWS: usize = 28;

struct Band {
    term: u16,
    /// The classes of a and c.
    classes: [u16; 2],
    /// The tiles of the bands before this one.
    start: u32,
}

#[derive(Default)]
pub struct Colours {
    free: [Lines; 4],
    /// For each family, and each size of set.
    classes: [Vec<Vec<Class>>; 4],
    terms: Vec<(Term, [Columns; 2])>,
    bands: Vec<Band>,
    tiles: u32,
    stride: u64,
}

#[inline(never)]
fn sort_into_classes(board: &Board, lines: Lines, by_size: &mut Vec<Vec<Class>>) {
    let complements = board.n().is_multiple_of(2);
    for sets in &subsets(lines) {
        by_size.push(if uses_symmetry(board) {
            bracelets(sets, lines, complements)
        } else {
            neighbours(sets)
        });
    }
}

#[inline(never)]
fn add(sets: &mut Vec<Weighted>, set: Lines, weight: u32) {
    sets.push(Weighted { set, weight });
}

impl Colours {
    /// The plan of a settled board that [fits](super::Plan::fit) it.
    pub fn new(board: &Board) -> Self {
        let (n, free) = (board.n(), free_lines(board));
        let mut plan = Self { free, ..Self::default() };
        for (&lines, classes) in free.iter().zip(&mut plan.classes) {
            sort_into_classes(board, lines, classes);
        }
        for term in terms(board) {
            let columns = |family| Columns::new(n, term, free[family], plan.classes(term, family));
            let columns = [columns(B), columns(D)];
            plan.add_bands(term, &columns);
            plan.terms.push((term, columns));
        }
        plan.stride = golden_stride(plan.tiles.into());
        plan
    }

    fn classes(&self, term: Term, family: usize) -> &[Class] {
        &self.classes[family][term.light[family % 2]]
    }

    fn add_bands(&mut self, term: Term, columns: &[Columns; 2]) {
        let is_even = matches!(term.rule, Rule::Even | Rule::Balanced);
        for a in 0..self.classes(term, A).len() {
            for c in 0..if is_even { a + 1 } else { self.classes(term, C).len() } {
                let classes = [a as u16, c as u16];
                self.bands.push(Band { term: self.terms.len() as u16, classes, start: self.tiles });
                let least = term.least_columns(classes);
                let [b, d] = [0, 1].map(|parity| columns[parity].runs(least[parity].unwrap_or(0)) as u32);
                let tiles = if term.rule == Rule::Balanced { b * (b + 1) / 2 } else { b * d };
                self.tiles = self.tiles.checked_add(tiles).expect("28 rows make under 2³⁰ tiles");
            }
        }
    }

    pub fn extent(&self) -> Extent {
        Extent::irregular(self.tiles)
    }

    pub fn tiles_per_band(&self) -> f64 {
        f64::from(self.tiles) / self.bands.len() as f64
    }

    pub fn unit(&self, number: u32) -> Tile {
        // Striding through the tiles gives every long range of units a fair share of each kind.
        let tile = (u64::from(number) * self.stride % u64::from(self.tiles)) as u32;
        let band = &self.bands[self.bands.partition_point(|band| band.start <= tile) - 1];
        let (&(term, ref columns), [a, c]) = (&self.terms[usize::from(band.term)], band.classes);
        let least = term.least_columns(band.classes);

        // A band's tiles go by the run of b, then by that of d.
        let mut runs = [0, (tile - band.start) as usize];
        let across = |b: usize| {
            if term.rule == Rule::Balanced { b + 1 } else { columns[1].runs(least[1].unwrap_or(0)) }
        };
        while runs[1] >= across(runs[0]) {
            runs = [runs[0] + 1, runs[1] - across(runs[0])];
        }

        let doubled_if = |condition: bool| 1 + u32::from(condition);
        let weight = match term.rule {
            Rule::Plain | Rule::Odd => 1,
            Rule::Even => doubled_if(a != c) * 2,
            Rule::Balanced => doubled_if(a != c) * doubled_if(runs[0] != runs[1]),
        };
        let (mut rows, mut runs_of_columns) = ([vec![], vec![]], [vec![], vec![]]);
        for parity in 0..2 {
            let class = &self.classes(term, parity)[usize::from(band.classes[parity])];
            class.iter().for_each(|&set| add(&mut rows[parity], set, weight));
            for &(set, class) in columns[parity].run(least[parity].unwrap_or(0), runs[parity]) {
                let weight = doubled_if(term.rule != Rule::Plain && Some(class) != least[parity]);
                add(&mut runs_of_columns[parity], set, weight);
            }
        }
        Tile {
            rows: Axis { free: [self.free[A], self.free[C]], sets: rows },
            columns: Axis { free: [self.free[B], self.free[D]], sets: runs_of_columns },
        }
    }
}
