//! Strategies that make random boards. They shrink towards fewer blocked squares.

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::oracle::{Problem, Square, attack};

/// Any square of an `n` × `n` board.
pub fn square(n: usize) -> impl Strategy<Value = Square> + Clone {
    (0..n, 0..n)
}

/// A board with so many queens that do not attack each other, if they fit, and this share of its
/// other squares blocked.
pub fn peaceful(n: usize, queens: usize, blocked: f64) -> impl Strategy<Value = Problem> {
    let squares: Vec<Square> = (0..n).flat_map(|row| (0..n).map(move |col| (row, col))).collect();
    (Just(squares).prop_shuffle(), vec(weighted(blocked), n * n)).prop_map(move |(squares, is_blocked)| {
        let mut problem = Problem { n, ..Problem::default() };
        for square @ (row, col) in squares {
            if problem.queens.len() < queens && !problem.queens.iter().any(|&queen| attack(queen, square)) {
                problem.queens.push(square);
            } else if is_blocked[row * n + col] {
                problem.blocked.push(square);
            }
        }
        problem
    })
}

/// Any board up to 10 × 10: often solvable, sometimes with queens that clash or stand on a blocked square.
pub fn small() -> impl Strategy<Value = Problem> {
    (1..=10usize, 0..3usize, select(&[0.0, 0.02, 0.1, 0.3]))
        .prop_flat_map(|(n, queens, blocked)| {
            (peaceful(n, queens, blocked), proptest::option::weighted(0.125, square(n)))
        })
        .prop_map(|(mut problem, stray_queen)| {
            problem.queens.extend(stray_queen);
            problem
        })
}
