//! Adds one to a cell for each pair.
//!
//! The pairs come in no order, so they go to a sheet of bytes that stays in the cache. It has a line
//! for each group of the lanes, and is added to the table after each stream.
//!
//! `#[inline(never)]` is for speed: V8 optimizes a function only between its calls, so hot loops stay apart.

use super::search::Sparse;
use super::stream::Label;
use super::survivors::Pair;
use crate::colours::block::BLOCK;
use crate::colours::listings::List;
use crate::colours::loads::Loads;
use crate::colours::pairing::{Matcher, Stream};
use crate::colours::patterns::Lattice;
use crate::colours::table::Table;

/// A line starts at a 16-bit number of eights, and a label has 16 bits too: no place needs a bounds check.
type Sheet = [[u8; 8]; EIGHTS + EIGHTS / 8];
const EIGHTS: usize = 1 << 16;

/// A byte that reaches this passes it on to the table, well before it can wrap.
const FULL: u8 = 128;

pub struct Tally<'a> {
    sparse: Sparse,
    table: &'a mut Table,
    sheet: Box<Sheet>,
    /// The length of a line, in eights.
    line: usize,
    /// For each line, its first cell.
    cells: Vec<u32>,
}

impl<'a> Tally<'a> {
    pub fn new(table: &'a mut Table) -> Self {
        Self { sparse: Sparse::default(), table, sheet: bytemuck::zeroed_box(), line: 0, cells: Vec::new() }
    }
}

impl Matcher for Tally<'_> {
    fn expect(&mut self, loads: &dyn Fn(Lattice) -> Loads, stream_sets: usize) -> usize {
        self.sparse.expect(loads);
        self.line = stream_sets.div_ceil(8);
        EIGHTS / self.line
    }

    fn take_lanes(&mut self, lanes: &List) {
        self.cells = lanes.groups.iter().map(|group| group.cell).collect();
        self.sparse.take_lanes(lanes, self.line);
    }

    fn take_stream(&mut self, stream: &Stream) {
        self.sparse.take_stream(stream, Label::Cell);
    }

    fn advance(&mut self, stream: &Stream) -> Option<usize> {
        self.sparse.advance(stream, &mut |_, lanes, mut pairs| {
            while !pairs.is_empty() {
                let last;
                (last, pairs) = add_until_full(pairs, lanes, &mut self.sheet);
                for at in last.iter().map(|pair| place(pair, lanes)) {
                    let (byte, width) = (&mut self.sheet.as_flattened_mut()[at], 8 * self.line);
                    if *byte >= FULL {
                        let cell = stream.first_cell + self.cells[at / width] as usize + at % width;
                        self.table.add(cell, 0, std::mem::take(byte).into());
                    }
                }
            }
        })
    }

    fn release_stream(&mut self, stream: &Stream) {
        for (line, &cell) in self.sheet.chunks(self.line).zip(&self.cells) {
            self.table.add_bytes(stream.first_cell + cell as usize, line);
        }
        self.sheet[..self.line * self.cells.len()].fill([0; 8]);
    }
}

#[inline(always)]
fn place(pair: &Pair, lanes: &[u16; BLOCK]) -> usize {
    8 * usize::from(lanes[usize::from(pair.lane)]) + usize::from(pair.label)
}

/// Stops after a few pairs of which one fills a byte. Returns those, and the ones after them.
#[inline(never)]
fn add_until_full<'a>(
    pairs: &'a [Pair],
    lanes: &[u16; BLOCK],
    sheet: &mut Sheet,
) -> (&'a [Pair], &'a [Pair]) {
    let mut fills = |few: &[Pair]| {
        let add = |all: u32, pair: &Pair| {
            let byte = &mut sheet.as_flattened_mut()[place(pair, lanes)];
            let sum = u32::from(*byte) + 1;
            *byte = sum as u8;
            all | sum
        };
        few.iter().fold(0, add) >= FULL.into()
    };
    let (eights, rest) = pairs.as_chunks::<8>();
    match eights.iter().position(|eight| fills(eight)) {
        Some(full) => pairs[8 * full..].split_at(8),
        None => (if fills(rest) { rest } else { &[] }, &[]),
    }
}
