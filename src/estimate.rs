//! Estimates the time that each method needs for a board, in well under a millisecond.

use fastrand::Rng;

use crate::bits::{binomial, members};
use crate::board::Board;
use crate::plan::column_sets::{self, regions};
use crate::plan::region::{NORTH, Region, Rule, SOUTH};
use crate::plan::uses_symmetry;

// Seconds, fitted to WebAssembly in Node on a Zen 3 core. `npm run bench -- auto` checks the fit.
const PER_QUEEN: f64 = 1.0e-8;
const SET_UP: f64 = 2.5e-4;
const PER_ROW_SET: f64 = 2.0e-8;
const PER_HALF: f64 = 4.0e-9;
const PER_MATCH: f64 = 2.5e-10;

/// The partial placements that a survey follows from row to row.
const SAMPLE: usize = 128;

/// What a search through some rows would meet.
struct Survey {
    /// Queens placed in all.
    nodes: f64,
    /// Ways to fill every row.
    leaves: f64,
}

/// Follows a random sample of the search, and scales it up. It is exact while the search is small.
fn survey(board: &Board, rows: &[usize]) -> Survey {
    let mut rng = Rng::with_seed(1848);
    let mut sample = vec![(0u64, 0u64, 0u64)];
    let mut survey = Survey { nodes: 0.0, leaves: 1.0 };
    for (i, &row) in rows.iter().enumerate() {
        let gap = rows.get(i + 1).map_or(0, |next| next.abs_diff(row));
        let mut children = Vec::new();
        for &(h, r, l) in &sample {
            let free = members(board.rows()[row] & !(h | r | l)).map(|col| 1 << col);
            children.extend(free.map(|p: u64| (h | p, (r | p) << gap, (l | p) >> gap)));
        }
        survey.leaves *= children.len() as f64 / sample.len().max(1) as f64;
        survey.nodes += survey.leaves;
        while children.len() > SAMPLE {
            children.swap_remove(rng.u32(..children.len() as u32) as usize);
        }
        sample = children;
    }
    survey
}

fn column_sets_of(region: &Region) -> f64 {
    binomial(region.rows[NORTH].len() + region.rows[SOUTH].len(), region.rows[NORTH].len())
}

/// About how many signatures the south half of one of the region's units has.
pub fn halves_per_unit(region: &Region) -> f64 {
    let all = survey(&region.board, &region.rows[SOUTH]).leaves / column_sets_of(region);
    match region.rule {
        Rule::Plain => all,
        Rule::Arms => all * 2.0 / 3.0,
        // No south half has the middle column, so all belong to about half of the column sets.
        Rule::Cross => all * 2.0,
    }
}

/// Seconds for the backtracker to count a settled board.
pub fn backtrack_seconds(board: &Board) -> f64 {
    let rows: Vec<usize> = (0..board.n()).collect();
    survey(board, &rows).nodes * PER_QUEEN / if uses_symmetry(board) { 2.0 } else { 1.0 }
}

/// Seconds for the join to count a settled board; infinite if it is too large.
pub fn join_seconds(board: &Board) -> f64 {
    if !column_sets::fits(board) {
        return f64::INFINITY;
    }
    regions(board).iter().map(region_seconds).sum()
}

fn region_seconds(region: &Region) -> f64 {
    let sets = column_sets_of(region);
    let [north, south] = [NORTH, SOUTH].map(|half| survey(&region.board, &region.rows[half]).leaves / sets);
    let (units, north, south) = match region.rule {
        Rule::Plain => (sets, north, south),
        Rule::Arms => (sets / 4.0, north * 0.7, south * 0.7),
        Rule::Cross => (sets / 4.0, north * 0.5, south * 2.0),
    };
    let row_sets = binomial(region.rows[NORTH].len(), region.rows[NORTH].len() / 2);
    // Skipping buckets makes the work grow with about the 3/4 power of the pairs.
    let pairs = north * south;
    let matches = (pairs * pairs.sqrt()).sqrt();
    let overheads = if region.rule == Rule::Plain { 1.9 } else { 1.0 };
    SET_UP + units * (PER_ROW_SET * row_sets + overheads * (PER_HALF * (north + south) + PER_MATCH * matches))
}
