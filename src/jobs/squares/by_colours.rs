//! For a board with many solutions: each unit of the colours' plan [shares out](shares) its own.

use crate::board::Board;
use crate::colours::shares::shares;
use crate::jobs::Job;
use crate::kernels::Cost;
use crate::pause::Unfinished;
use crate::plan::colours::Colours;
use crate::plan::uses_symmetry;
use crate::symmetry::Symmetry;

pub struct ByColours {
    board: Board,
    plan: Colours,
    cost: Cost,
    unfinished: Unfinished<Vec<u128>>,
}

impl ByColours {
    /// The job for a settled board that has free rows.
    pub fn new(board: Board, cost: Cost) -> Self {
        Self { plan: Colours::new(&board), board, cost, unfinished: Unfinished::default() }
    }
}

impl Job for ByColours {
    fn units(&self) -> u32 {
        self.plan.extent().units
    }

    fn width(&self) -> usize {
        self.board.n().pow(2) + 1
    }

    fn seconds(&self) -> f64 {
        self.cost.seconds
    }

    fn bytes(&self) -> usize {
        self.cost.bytes
    }

    fn work(&mut self, unit: u32, totals: &mut [u128], budget: &mut i64) -> Option<u32> {
        let begin = |budget| Box::pin(shares(self.board.clone(), self.plan.unit(unit), budget)) as _;
        let mut shares = self.unfinished.advance(unit, budget, begin)?;
        // Each solution has one queen in any free row.
        let n = self.board.n();
        shares.push(shares[self.board.free_rows()[0] * n..][..n].iter().sum());
        totals.iter_mut().zip(shares).for_each(|(total, share)| *total += share);
        Some(unit + 1)
    }

    fn answer(&self, totals: Vec<u128>) -> Vec<u128> {
        let n = self.board.n();
        let total = |(row, col): (usize, usize)| totals[row * n + col];
        let count = |square: (usize, usize)| {
            if uses_symmetry(&self.board) {
                // A solution was counted in place of some of its images.
                Symmetry::all().map(|symmetry| total(symmetry.square(n, square))).sum::<u128>() / 8
            } else if self.board.rows()[square.0] == 1 << square.1 {
                totals[n * n]
            } else {
                total(square)
            }
        };
        (0..n * n).map(|i| count((i / n, i % n))).collect()
    }
}
