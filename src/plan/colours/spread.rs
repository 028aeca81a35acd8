//! Rules out rows and columns that are too close together for their queens.
//!
//! The diagonals of one colour lie two apart. So the `row + col` of q queens of that colour are at
//! least as spread out as 0, 2, 4 …, and so are their `row - col`. Measure a spread as the sum of the
//! squared distances from the mean. Since `(r + c)² + (r - c)² = 2r² + 2c²`,
//!
//! ```text
//!   spread(rows) + spread(columns) ≥ q (q² - 1) / 3
//! ```
//!
//! whichever row goes with which column. It bites only where one colour has most of the queens.

use super::classes::Lines;
use crate::bits::members;

/// The spread of some lines, times their number, which makes it an integer.
pub fn spread(lines: Lines) -> u32 {
    let (sum, squares) = members(lines.into()).fold((0, 0), |(sum, squares), i| (sum + i, squares + i * i));
    lines.count_ones() * squares as u32 - (sum * sum) as u32
}

/// The least [`spread`] of the rows and the columns of so many queens, together.
pub fn least(queens: u32) -> u32 {
    queens * queens * (queens * queens).saturating_sub(1) / 3
}

/// The greatest [`spread`] of so many of the even lines of `free`, with so many of the odd ones.
///
/// A line that has a free one of its parity on each side can move away from the mean. So the best
/// choice takes each parity's lines from the two ends.
pub fn greatest(free: [Lines; 2], sizes: [usize; 2]) -> u32 {
    let (evens, odds) = (ends(free[0], sizes[0]), ends(free[1], sizes[1]));
    evens.iter().fold(0, |most, even| odds.iter().fold(most, |most, odd| most.max(spread(even | odd))))
}

/// Every way to take so many of some lines from the two ends.
#[inline(never)]
fn ends(lines: Lines, size: usize) -> Vec<Lines> {
    let (mut ways, mut from_gap, mut past_gap) = (Vec::new(), lines, lines);
    (size..lines.count_ones() as usize).for_each(|_| past_gap &= past_gap - 1);
    for _ in 0..=size {
        ways.push(lines ^ from_gap ^ past_gap);
        from_gap &= from_gap.wrapping_sub(1);
        past_gap &= past_gap.wrapping_sub(1);
    }
    ways
}
