//! Step 1: gives a bit to each diagonal on which two parts of the board can clash.
//!
//! ```text
//!   signature   | key | byte 3 | byte 2 | byte 1 | byte 0 |
//! ```
//!
//! The diagonals that clash the most across the cut form the key, by which lists are sorted. The
//! others are dealt out over the bytes below it, and each byte indexes a table.

use crate::board::{MAX_COUNTED, Square};
use crate::estimate::halves_per_unit;
use crate::plan::region::{EAST, NORTH, Region, SOUTH, WEST};

/// The numbers of bytes for which there is a matching kernel.
pub const NARROW: usize = 4;
pub const WIDE: usize = 7;
pub const MAX_KEY_BITS: usize = 14;

/// The bucket length to aim for. Shorter buckets skip more, but each costs a mispredicted branch.
const BUCKET: f64 = 64.0;

const DIAGONALS: usize = 4 * MAX_COUNTED;

/// The diagonals that some queens stand on.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// Those that the half's other quadrant can use too.
    pub seam: u32,
    /// Those that the other half can use too.
    pub signature: u64,
}

/// Which bits of a signature are in use.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub bytes: usize,
    pub key_bits: usize,
    /// The bits in all the bytes together.
    byte_bits: usize,
}

impl Shape {
    fn new(diagonals: usize, list_length: f64) -> Self {
        let wanted = ((list_length / BUCKET) as u32 | 1).ilog2() as usize + 1;
        let needed = diagonals.saturating_sub(8 * NARROW);
        // A key that is a little too long is cheaper than three more look-ups.
        let (bytes, key_bits) = if needed <= (wanted + 3).min(MAX_KEY_BITS) {
            (NARROW, wanted.clamp(needed, MAX_KEY_BITS))
        } else {
            (WIDE, wanted.clamp(diagonals.saturating_sub(8 * WIDE), 8))
        };
        let key_bits = key_bits.min(diagonals);
        Self { bytes, key_bits, byte_bits: diagonals - key_bits }
    }

    /// How many low bits of this byte are in use.
    pub fn width(self, byte: usize) -> usize {
        (self.byte_bits + byte) / self.bytes
    }

    /// The bit of the diagonal that is `rank` places behind the one that clashes the most.
    fn bit(self, rank: usize) -> usize {
        match rank.checked_sub(self.key_bits) {
            None => 8 * self.bytes + self.key_bits - 1 - rank,
            Some(rank) => 8 * (self.bytes - 1 - rank % self.bytes) + rank / self.bytes,
        }
    }
}

pub struct Layout {
    pub shape: Shape,
    marks: Vec<[Marks; MAX_COUNTED]>,
}

impl Layout {
    /// `None` if more than 32 diagonals cross the seam of a half.
    pub fn new(region: &Region) -> Option<Self> {
        let loads = loads(region);
        let half_load = |half: usize, d: usize| loads[half][WEST][d] + loads[half][EAST][d];
        let clashes: [f32; DIAGONALS] = std::array::from_fn(|d| half_load(NORTH, d) * half_load(SOUTH, d));
        let crossing = || (0..DIAGONALS).filter(|&d| clashes[d] > 0.0);
        let shape = Shape::new(crossing().count(), halves_per_unit(region));

        let mut by_diagonal = [Marks::default(); DIAGONALS];
        for d in crossing() {
            let rank = crossing().filter(|&other| (clashes[other], other) > (clashes[d], d)).count();
            by_diagonal[d].signature = 1 << shape.bit(rank);
        }

        let mut marks = vec![[Marks::default(); MAX_COUNTED]; region.board.n()];
        for half in [NORTH, SOUTH] {
            let mut seam_bits = (0..32).map(|bit| 1 << bit);
            for (d, marks) in by_diagonal.iter_mut().enumerate() {
                let shared = loads[half][WEST][d] > 0.0 && loads[half][EAST][d] > 0.0;
                marks.seam = if shared { seam_bits.next()? } else { 0 };
            }
            let squares: Vec<Square> = region.squares(half).collect();
            for &(row, col) in &squares {
                let [down, up] = diagonals((row, col)).map(|d| by_diagonal[d]);
                marks[row][col] =
                    Marks { seam: down.seam | up.seam, signature: down.signature | up.signature };
            }
            // A pair that the symmetry rule forbids shares a seam bit, as if on one more diagonal.
            for &square in squares.iter().filter(|&&(_, col)| col == region.board.n() / 2) {
                let mut rivals = squares.iter().filter(|&&other| region.forbids(square, other)).peekable();
                let bit = if rivals.peek().is_some() { seam_bits.next()? } else { 0 };
                rivals.chain([&square]).for_each(|&(row, col)| marks[row][col].seam |= bit);
            }
        }
        Some(Self { shape, marks })
    }

    pub fn marks(&self, (row, col): Square) -> Marks {
        self.marks[row][col]
    }
}

/// The two diagonals through a square.
fn diagonals((row, col): Square) -> [usize; 2] {
    [MAX_COUNTED + row - col, 2 * MAX_COUNTED + row + col]
}

/// For each quadrant and diagonal, roughly the chance that the quadrant has a queen on it.
fn loads(region: &Region) -> [[[f32; DIAGONALS]; 2]; 2] {
    let mut loads = [[[0.0; DIAGONALS]; 2]; 2];
    for half in [NORTH, SOUTH] {
        for (row, col) in region.squares(half) {
            let side = if region.columns[WEST].contains(&col) { WEST } else { EAST };
            for d in diagonals((row, col)) {
                loads[half][side][d] += 1.0 / region.board.rows()[row].count_ones() as f32;
            }
        }
    }
    loads
}
