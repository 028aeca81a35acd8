//! The one decision about a count: which plan divides it, and which kernel counts the units.

use crate::board::Board;
use crate::kernels::backtrack::Backtrack;
use crate::kernels::join::Join;
use crate::kernels::transposed::Transposed;
use crate::kernels::{Cost, KERNELS, Kernel, colours};
use crate::plan::{Plan, Unfit};

pub struct Work {
    /// Settled.
    pub board: Board,
    pub plan: Plan,
    pub kernel: &'static dyn Kernel,
    pub cost: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Method(Unfit),
    Plan(Unfit),
    /// The kernel that was asked for miscounted a small board.
    SelfCheck,
}

impl Work {
    /// Without a `kernel` it takes the fastest, and without a `plan` the kernel's own. A plan that the
    /// kernel cannot count, such as an old checkpoint's, goes to the fastest that can.
    pub fn decide(
        board: Board,
        kernel: Option<&'static dyn Kernel>,
        plan: Option<Plan>,
    ) -> Result<Self, Refusal> {
        let board = board.settled();
        if let Some(kernel) = kernel {
            kernel.plans()[0].fit(&board).map_err(Refusal::Method)?;
        }
        if let Some(plan) = plan {
            plan.fit(&board).map_err(Refusal::Plan)?;
        }
        let Some((kernel, plan)) = kernel.and_then(|kernel| Some((kernel, plan_for(kernel, plan)?))) else {
            return Ok(Self::fastest(board, plan));
        };
        let cost = kernel.cost(&board, plan).map_err(Refusal::Method)?;
        if kernel.passes_self_check() {
            Ok(Self { board, plan, kernel, cost })
        } else {
            Err(Refusal::SelfCheck)
        }
    }

    pub fn automatic(board: Board) -> Self {
        Self::fastest(board.settled(), None)
    }

    /// For counting the units of a plan again, by another route than "auto" takes.
    pub fn second(board: Board, plan: Plan) -> Result<Self, Refusal> {
        let Self { board, kernel: first, .. } = Self::decide(board, None, Some(plan))?;
        let backtracked = first.name() == Backtrack.name();
        let second: &dyn Kernel = match plan {
            Plan::Colours => &colours::SECOND_ROUTE,
            Plan::ColumnSets if backtracked => &Join,
            Plan::ColumnSets => &Backtrack,
            Plan::FirstRows => &Transposed,
        };
        // The backtracker shares the least with the others, so it audits whatever it can in a moment.
        let cost = Backtrack.cost(&board, plan).map_err(Refusal::Method)?;
        if (backtracked || cost.seconds >= 1.0)
            && let Ok(work) = Self::decide(board.clone(), Some(second), Some(plan))
        {
            return Ok(work);
        }
        Ok(Self { board, plan, kernel: &Backtrack, cost })
    }

    fn fastest(board: Board, wanted: Option<Plan>) -> Self {
        let mut offers: Vec<(Plan, &'static dyn Kernel, Cost)> = Vec::new();
        for &kernel in &KERNELS {
            if offers.last().is_none_or(|best| best.2.seconds > kernel.least_seconds())
                && let Some(plan) = plan_for(kernel, wanted)
                && let Ok(cost) = plan.fit(&board).and_then(|()| kernel.cost(&board, plan))
            {
                offers.insert(
                    offers.partition_point(|offer| offer.2.seconds > cost.seconds),
                    (plan, kernel, cost),
                );
            }
        }
        let Some(&(plan, kernel, cost)) = offers.iter().rfind(|offer| offer.1.passes_self_check()) else {
            unreachable!("the backtracker takes any board")
        };
        Self { board, plan, kernel, cost }
    }
}

/// The plan by which a kernel would count, unless it cannot count the one that is wanted.
fn plan_for(kernel: &dyn Kernel, wanted: Option<Plan>) -> Option<Plan> {
    kernel.plans().iter().copied().find(|&plan| wanted.is_none_or(|wanted| wanted == plan))
}
