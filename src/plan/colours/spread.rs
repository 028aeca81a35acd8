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

use crate::bits::members;
use crate::plan::tile::Lines;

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
    let ends = |parity: usize| {
        let lines: Vec<Lines> = members(free[parity].into()).map(|line| 1 << line).collect();
        let gap = lines.len() - sizes[parity];
        (0..=sizes[parity]).map(move |low| free[parity] ^ lines[low..low + gap].iter().sum::<Lines>())
    };
    ends(0).flat_map(|even| ends(1).map(move |odd| spread(even | odd))).max().unwrap_or(0)
}
