//! The eight ways to turn or reflect a board.

use crate::board::Square;

/// The number of symmetry classes of solutions. By Burnside's lemma, it is the mean number of solutions
/// that a symmetry leaves unchanged. From n = 2 on, no reflection leaves any; below, all eight leave
/// the only one.
///
/// `None` where the mean is not whole, which proves one of the three counts wrong.
pub fn classes(n: usize, all: u128, half_turn: u128, quarter_turn: u128) -> Option<u128> {
    let unchanged = if n < 2 { 8 * all } else { all + half_turn + 2 * quarter_turn };
    unchanged.is_multiple_of(8).then_some(unchanged / 8)
}

/// A turn or a reflection, as three choices of a bit each: transpose, then flip the rows, then mirror the columns.
#[derive(Clone, Copy)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const QUARTER_TURN: Self = Self(0b101);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub fn square(self, n: usize, (row, col): Square) -> Square {
        let (row, col) = if self.0 & 1 == 0 { (row, col) } else { (col, row) };
        let reversed_if = |bit: u8, i: usize| if self.0 & bit == 0 { i } else { n - 1 - i };
        (reversed_if(2, row), reversed_if(4, col))
    }

    /// The image of a solution, given as the column of each row's queen.
    pub fn solution(self, queens: &[u8]) -> Vec<u8> {
        let mut image = vec![0; queens.len()];
        for (row, &col) in queens.iter().enumerate() {
            let (row, col) = self.square(queens.len(), (row, col.into()));
            image[row] = col as u8;
        }
        image
    }
}
