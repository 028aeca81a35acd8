//! The rules that several plans share. Like the plans, they never change.

use super::definition::Unfit;
use crate::board::{Board, MAX_COUNTED};

/// Empty boards of at least this size are counted with symmetry.
const MIN_SYMMETRIC: usize = 8;

/// Whether the plans count this board with symmetry.
pub fn uses_symmetry(board: &Board) -> bool {
    board.n() >= MIN_SYMMETRIC && board.is_empty()
}

/// Checks that a settled board suits the vector kernels' masks, and has at most `most` free rows.
pub fn fit_free_rows(board: &Board, most: usize) -> Result<(), Unfit> {
    if board.n() > MAX_COUNTED {
        return Err(Unfit::TooWide);
    }
    if board.rows_left() > most { Err(Unfit::TooManyRows { most }) } else { Ok(()) }
}

/// The least number from 0.618 × `count` up that has no factor in common with `count`. Steps of
/// that length visit everything once, and any long run of them is spread evenly.
pub fn golden_stride(count: u64) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    (count * 618 / 1000..count).find(|&stride| gcd(count, stride) == 1).unwrap_or(1)
}
