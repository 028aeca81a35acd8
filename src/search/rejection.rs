//! Rejection sampling: deals the empty columns to the empty rows at random, until a deal is a solution.
//! Every solution is equally likely. One deal in 440 succeeds at n = 8, and one in 1.4 million at n = 16.

use super::grid::Grid;
use super::position::{Square, per_line};
use super::random::Random;

/// The queens of the first of these deals that is a solution.
pub fn sample(grid: &Grid, random: &mut Random, deals: u32) -> Option<Vec<Square>> {
    let mut queens = grid.rooks.clone();
    // The latest deal to put a queen on each diagonal.
    let mut used: Vec<u32> = per_line(grid.n);
    'deals: for deal in 1..=deals {
        for (i, rook) in grid.rooks.iter().enumerate() {
            random.draw(&mut queens, i);
            queens[i].row = rook.row;
            let [_, _, rising, falling] = queens[i].lines(grid.n);
            if (used[rising] == deal) | (used[falling] == deal) | grid.closed[queens[i].index(grid.n)] {
                continue 'deals;
            }
            (used[rising], used[falling]) = (deal, deal);
        }
        return Some(queens);
    }
    None
}
