//! Counts a board's solutions, by either method.

use super::Job;
use crate::backtrack;
use crate::board::Board;
use crate::estimate::{backtrack_seconds, join_seconds};
use crate::join::Join;
use crate::plan::column_sets::{self, ColumnSets, solution_weight};
use crate::plan::first_rows::{FirstRows, Prefix};
use crate::plan::{Plan, uses_symmetry};
use crate::walk::{Frame, Outcome, Walk};

/// The recursive backtracker cannot pause, so it gets only this many rows at a time.
const LAST_ROWS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Auto,
    Backtrack,
    Join,
}

/// Why the join cannot count a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// Its tables would outgrow a worker's memory.
    TooManyRows(usize),
    /// More diagonals cross the seam of a half than a mask can hold.
    SeamTooLong,
}

impl Method {
    /// The method that this one comes to on a settled board, with its estimated seconds.
    pub fn resolve(self, board: &Board) -> (Self, f64) {
        let backtrack = || (Self::Backtrack, backtrack_seconds(board));
        let join = || (Self::Join, join_seconds(board));
        match self {
            Self::Backtrack => backtrack(),
            Self::Join => join(),
            // The survey would take longer than the count.
            Self::Auto if board.free_rows().len() <= LAST_ROWS => (Self::Backtrack, 1e-4),
            Self::Auto => match (join(), backtrack()) {
                (join, backtrack) if join.1 < backtrack.1 => join,
                (_, backtrack) => backtrack,
            },
        }
    }
}

enum Units {
    FirstRows(FirstRows),
    /// Counted by the join if there is one, and else by the backtracker.
    ColumnSets(ColumnSets, Option<Box<Join>>),
}

/// A unit that the backtracker is in the middle of.
struct Begun {
    unit: u32,
    walk: Walk,
    subtotal: u128,
}

pub struct Count {
    units: Units,
    seconds: f64,
    symmetric: bool,
    begun: Option<Begun>,
}

impl Count {
    /// Without a `plan`, it takes the one that suits the method. With `FirstRows`, it backtracks.
    pub fn new(board: Board, method: Method, plan: Option<Plan>) -> Result<Self, Unfit> {
        let board = board.settled();
        if (method == Method::Join || plan == Some(Plan::ColumnSets)) && !column_sets::fits(&board) {
            return Err(Unfit::TooManyRows(board.free_rows().len()));
        }
        let (chosen, seconds) =
            if plan == Some(Plan::FirstRows) { Method::Backtrack } else { method }.resolve(&board);
        let mut join = None;
        if chosen == Method::Join {
            join = Join::new(&column_sets::regions(&board)).map(Box::new);
            if join.is_none() && method == Method::Join {
                return Err(Unfit::SeamTooLong);
            }
        }
        let units = if join.is_some() || plan == Some(Plan::ColumnSets) {
            Units::ColumnSets(ColumnSets::new(&board), join)
        } else {
            Units::FirstRows(FirstRows::new(&board))
        };
        Ok(Self { units, seconds, symmetric: uses_symmetry(&board), begun: None })
    }

    pub fn automatic(board: Board) -> Self {
        let Ok(count) = Self::new(board, Method::Auto, None) else {
            unreachable!("the backtracker takes any board")
        };
        count
    }

    pub fn plan(&self) -> Plan {
        match self.units {
            Units::FirstRows(_) => Plan::FirstRows,
            Units::ColumnSets(..) => Plan::ColumnSets,
        }
    }

    /// All but this many leading units count whole symmetry classes: eight solutions each.
    pub fn irregular_units(&self) -> u32 {
        match &self.units {
            Units::ColumnSets(plan, _) if self.symmetric => plan.irregular_units(),
            _ => self.units(),
        }
    }
}

impl Job for Count {
    fn units(&self) -> u32 {
        match &self.units {
            Units::FirstRows(plan) => plan.units(),
            Units::ColumnSets(plan, _) => plan.units(),
        }
    }

    fn width(&self) -> usize {
        1
    }

    fn seconds(&self) -> f64 {
        self.seconds
    }

    fn work(&mut self, number: u32, totals: &mut [u128], budget: &mut i64) -> Option<u32> {
        totals[0] += match &mut self.units {
            Units::ColumnSets(plan, Some(join)) => {
                let unit = plan.unit(number);
                join.subtotal(&plan.regions, unit.region, unit.columns, budget)
            }
            Units::ColumnSets(plan, None) => {
                let unit = plan.unit(number);
                let region = &plan.regions[unit.region];
                sum_over(&mut self.begun, number, &region.rows_of(unit.columns), budget, |walk, _| {
                    solution_weight(region, unit.columns, &walk.queens().collect::<Vec<_>>()).into()
                })?
            }
            Units::FirstRows(plan) => match plan.prefix(number) {
                Prefix::Clash { next } => return Some(next),
                Prefix::Open { rows, weight } => {
                    let (first, last) = rows.split_at(rows.len().saturating_sub(LAST_ROWS));
                    sum_over(&mut self.begun, number, first, budget, |walk, budget| {
                        let Frame { h, r, l, .. } = walk.frame();
                        *budget -= 1000; // About what the last rows take.
                        u128::from(backtrack::count(last, h, r, l)) * u128::from(weight)
                    })?
                }
            },
        };
        Some(number + 1)
    }
}

/// Sums `value` over the ways to fill `rows`, or pauses in `begun` when the budget runs out.
fn sum_over(
    begun: &mut Option<Begun>,
    unit: u32,
    rows: &[u32],
    budget: &mut i64,
    value: impl Fn(&Walk, &mut i64) -> u128,
) -> Option<u128> {
    begun.take_if(|begun| begun.unit != unit);
    let Begun { walk, subtotal, .. } =
        begun.get_or_insert_with(|| Begun { unit, walk: Walk::new(rows), subtotal: 0 });
    loop {
        match walk.advance(budget) {
            Outcome::Found => *subtotal += value(walk, budget),
            Outcome::Paused => return None,
            Outcome::Exhausted => return begun.take().map(|begun| begun.subtotal),
        }
    }
}
