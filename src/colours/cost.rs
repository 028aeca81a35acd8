//! What counting by colours is expected to take.

use crate::bits::{binomial, members};
use crate::board::Board;
use crate::plan::colours::term::Family::{EvenColumns, EvenRows, OddColumns, OddRows};
use crate::plan::colours::term::{Rule, Term, free_lines, terms};
use crate::survey::survey;

/// The first count in a thread takes this long, to check and compile the kernel.
pub const LEAST_SECONDS: f64 = 0.03;

// Seconds. `npm run bench -- auto large` checks the fit.
const PER_BAND: f64 = 2.0e-4;
const PER_CELL: f64 = 1.0e-9;
const PER_PLACEMENT: f64 = 1.15e-10;
const PER_TEST: f64 = 1.3e-11;

/// Symmetry and sliding leave about one cell in so many.
const SHARING: f64 = 6.7;

/// Past 24 free rows, units are cut so small that they share less work. Each two rows more cost this factor.
const SMALL_UNITS: f64 = 1.6;

/// Estimates the seconds of a count on one thread, for a settled board that fits the plan.
pub fn seconds(board: &Board) -> f64 {
    let free = free_lines(board);
    let lattice = |rows, columns| groups(board, free[rows], free[columns]);
    let light = [lattice(EvenRows, EvenColumns), lattice(OddRows, OddColumns)];
    let dark = [lattice(EvenRows, OddColumns), lattice(OddRows, EvenColumns)];
    let per_cell = |lattices: &[Vec<f64>; 2], queens: [usize; 2]| {
        let [one, other] = [0, 1].map(|i| lattices[i][queens[i]]);
        // Thinning makes the tests grow with about the 3/4 power of the pairs.
        let tests = (one * other * (one * other).sqrt()).sqrt();
        PER_CELL + PER_PLACEMENT * (one + other) + PER_TEST * tests
    };
    let of_term = |term: Term| {
        let sets = free.map(|family, lines| binomial(lines.count_ones() as usize, term.size(family)));
        let sharing = match term.rule {
            Rule::Plain => 1.0,
            Rule::Odd | Rule::Even => SHARING,
            Rule::Balanced => 2.0 * SHARING,
        };
        let bands = (sets[EvenRows] / 16.0).ceil() * (sets[OddRows] / 16.0).ceil();
        let cells = sets.values().product::<f64>() / sharing;
        PER_BAND * bands + cells * (per_cell(&light, term.light) + per_cell(&dark, term.dark))
    };
    let steps = board.rows_left().saturating_sub(24).div_ceil(2);
    SMALL_UNITS.powi(steps as i32) * terms(board).into_iter().map(of_term).sum::<f64>()
}

pub fn bytes(board: &Board) -> usize {
    let megabytes = match board.rows_left() {
        ..=18 => 32,
        19..=21 => 80,
        _ => 256,
    };
    megabytes << 20
}

/// For each number of queens, the mean placements on a lattice with its rows and columns fixed.
fn groups(board: &Board, rows: u32, columns: u32) -> Vec<f64> {
    let lattice = Board::from_rows(board.rows().iter().map(|row| row & u64::from(columns)).collect());
    // The first rows of this order are a fair sample, however many are taken.
    let mut rows: Vec<usize> = members(rows.into()).collect();
    let order: Vec<usize> = (0..rows.len()).map(|i| rows.remove((i * 5 + 2) % rows.len())).collect();
    let ways = survey(&lattice, &order).into_iter().enumerate();
    ways.map(|(queens, ways)| ways / binomial(columns.count_ones() as usize, queens).max(1.0)).collect()
}
