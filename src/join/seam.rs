//! Step 1, second part: gives a bit to each diagonal that both quadrants of a half can use.

use super::layout::{DIAGONALS, diagonals};
use crate::board::{MAX_COUNTED, Square};
use crate::plan::region::{NORTH, Region, SOUTH};

pub struct Seams {
    by_square: Vec<[u32; MAX_COUNTED]>,
}

impl Seams {
    /// `None` if a half needs more than 32 bits.
    #[inline(never)]
    pub fn new(region: &Region) -> Option<Self> {
        let mut by_square = vec![[0; MAX_COUNTED]; region.board.n()];
        for half in [NORTH, SOUTH] {
            let squares: Vec<Square> = region.squares(half).collect();
            let mut used = [0u128; 2];
            for &(row, col) in &squares {
                diagonals((row, col)).into_iter().for_each(|d| used[region.side_of(col)] |= 1 << d);
            }
            let mut spare = (0..32).map(|bit| 1 << bit);
            let mut bits = [0; DIAGONALS];
            for d in (0..DIAGONALS).filter(|d| (used[0] & used[1]) >> d & 1 == 1) {
                bits[d] = spare.next()?;
            }
            for &(row, col) in &squares {
                diagonals((row, col)).into_iter().for_each(|d| by_square[row][col] |= bits[d]);
            }
            // Squares that the symmetry rule forbids together share a bit, as if on one more diagonal.
            for &square in squares.iter().filter(|&&(_, col)| col == region.board.n() / 2) {
                let mut rivals = squares.iter().filter(|&&other| region.forbids(square, other)).peekable();
                let bit = if rivals.peek().is_some() { spare.next()? } else { 0 };
                rivals.chain([&square]).for_each(|&(row, col)| by_square[row][col] |= bit);
            }
        }
        Some(Self { by_square })
    }

    /// The seam bits of a lone queen.
    pub fn of(&self, (row, col): Square) -> u32 {
        self.by_square[row][col]
    }
}
