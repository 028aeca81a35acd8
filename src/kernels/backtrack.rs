//! The [backtracker](crate::backtrack) as a kernel. It takes any plan, by applying the plan's weights
//! to whole solutions, and so it can audit the other kernels.

use std::rc::Rc;

use super::{Cost, Counted, Counter, Kernel, NO_TABLES};
use crate::backtrack;
use crate::bits::{list, low};
use crate::board::Board;
use crate::pause::{Budget, Unfinished};
use crate::plan::colours::Colours;
use crate::plan::column_sets::{ColumnSets, Unit, solution_weight};
use crate::plan::first_rows::{FirstRows, Prefix};
use crate::plan::{Extent, Plan, Unfit, uses_symmetry};
use crate::survey::survey;
use crate::walk::{Frame, Outcome, Walk};

/// The recursive backtracker cannot pause, so it gets only this many rows at a time.
const LAST_ROWS: usize = 9;

/// Seconds. `npm run bench -- auto` checks the fit.
const PER_QUEEN: f64 = 1.0e-8;

pub struct Backtrack;

/// Seconds to count a settled board by its own plan.
pub fn seconds(board: &Board) -> f64 {
    if board.rows_left() <= LAST_ROWS {
        return 1e-4; // The survey would take longer than the count.
    }
    survey(board, &list(low(board.n()))).iter().sum::<f64>() * PER_QUEEN
        / if uses_symmetry(board) { 2.0 } else { 1.0 }
}

impl Kernel for Backtrack {
    fn name(&self) -> &'static str {
        "backtrack"
    }

    fn plans(&self) -> &'static [Plan] {
        &[Plan::FirstRows, Plan::ColumnSets, Plan::Colours]
    }

    fn least_seconds(&self) -> f64 {
        0.0
    }

    fn cost(&self, board: &Board, plan: Plan) -> Result<Cost, Unfit> {
        let repeats = match plan {
            Plan::FirstRows => 1.0,
            Plan::ColumnSets => 2.0,
            // Every tile of a band searches all of the band's rows.
            Plan::Colours => 4.0 * Colours::new(board).tiles_per_band(),
        };
        Ok(Cost { seconds: repeats * seconds(board), bytes: NO_TABLES })
    }

    fn open(&self, board: &Board, plan: Plan) -> Box<dyn Counter> {
        let units = match plan {
            Plan::FirstRows => Units::FirstRows(FirstRows::new(board)),
            Plan::ColumnSets => Units::ColumnSets(ColumnSets::new(board)),
            Plan::Colours => Units::Colours(Colours::new(board)),
        };
        Box::new(Backtracking { units: Rc::new((board.clone(), units)), unfinished: Unfinished::default() })
    }

    fn passes_self_check(&self) -> bool {
        true // It has no vector code, and is what the others are checked against.
    }
}

enum Units {
    FirstRows(FirstRows),
    ColumnSets(ColumnSets),
    Colours(Colours),
}

struct Backtracking {
    /// The unit in progress shares them.
    units: Rc<(Board, Units)>,
    unfinished: Unfinished<Counted>,
}

impl Counter for Backtracking {
    fn extent(&self) -> Extent {
        match &self.units.1 {
            Units::FirstRows(plan) => plan.extent(),
            Units::ColumnSets(plan) => plan.extent(),
            Units::Colours(plan) => plan.extent(),
        }
    }

    fn count(&mut self, number: u32, budget: &mut i64) -> Counted {
        let begin = |budget| Box::pin(count(self.units.clone(), number, budget)) as _;
        self.unfinished.advance(number, budget, begin).unwrap_or(Counted::Paused)
    }
}

async fn count(units: Rc<(Board, Units)>, number: u32, budget: Budget) -> Counted {
    Counted::Subtotal(match &*units {
        (_, Units::FirstRows(plan)) => match plan.prefix(number) {
            Prefix::Clash { next } => return Counted::NothingBefore { next },
            Prefix::Open { rows, weight } => complete(&rows, &budget).await * u128::from(weight),
        },
        (_, Units::ColumnSets(plan)) => {
            let Unit { region, columns } = plan.unit(number);
            let region = &plan.regions[region];
            let weight =
                |walk: &Walk| solution_weight(region, columns, &walk.queens().collect::<Vec<_>>()).into();
            sum_over(&region.rows_of(columns), 0, &weight, &budget).await
        }
        (board, Units::Colours(plan)) => {
            let (tile, mut subtotal) = (plan.unit(number), 0);
            let weight = |walk: &Walk| tile.solution_weight(walk.queens()).into();
            for index in 0..tile.rows.size() {
                subtotal += sum_over(&tile.board_rows(board.rows(), index), 0, &weight, &budget).await;
            }
            subtotal
        }
    })
}

/// The ways to fill `rows`.
async fn complete(rows: &[u64], budget: &Budget) -> u128 {
    let (first, last) = rows.split_at(rows.len().saturating_sub(LAST_ROWS));
    let completions = |walk: &Walk| {
        let Frame { h, r, l, .. } = walk.frame();
        backtrack::count(last, h, r, l)
    };
    sum_over(first, 1000, &completions, budget).await
}

/// Sums `value`, which costs about `cost`, over the ways to fill `rows`.
async fn sum_over(rows: &[u64], cost: usize, value: &dyn Fn(&Walk) -> u64, budget: &Budget) -> u128 {
    const STEPS: i64 = 10_000;
    let (mut walk, mut sum) = (Walk::new(rows), 0);
    loop {
        let mut left = STEPS;
        let outcome = walk.advance(&mut left);
        budget.spend((STEPS - left) as usize + cost).await;
        match outcome {
            Outcome::Found => sum += u128::from(value(&walk)),
            Outcome::Paused => {}
            Outcome::Exhausted => return sum,
        }
    }
}
