//! Kernels count the units of a plan. Each knows which plans and boards it takes, and at what cost.

pub mod backtrack;
pub mod colours;
pub mod join;
pub mod self_check;
pub mod transposed;

use crate::board::Board;
use crate::plan::{Extent, Plan, Unfit};

/// The first takes every board, and every plan.
pub static KERNELS: [&dyn Kernel; 3] = [&backtrack::Backtrack, &join::Join, &colours::FIRST_ROUTE];

/// The memory of work that keeps no tables.
pub const NO_TABLES: usize = 8 << 20;

/// What a count is expected to take, on one thread.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub seconds: f64,
    /// The most memory that the kernel holds.
    pub bytes: usize,
}

/// Boards are settled, and plans are among the kernel's own and fit the board.
pub trait Kernel: Sync {
    /// The method's name in the API.
    fn name(&self) -> &'static str;

    /// The plans that it can count. The first is its own.
    fn plans(&self) -> &'static [Plan];

    /// No count takes less, so that it need not be priced where another kernel is done by then.
    fn least_seconds(&self) -> f64;

    fn cost(&self, board: &Board, plan: Plan) -> Result<Cost, Unfit>;

    /// For a board that has a [cost](Self::cost). It allocates no tables until the first unit.
    fn open(&self, board: &Board, plan: Plan) -> Box<dyn Counter>;

    /// Whether the engine runs its vector code correctly, as far as a small count can show.
    fn passes_self_check(&self) -> bool;
}

/// A kernel at work on one board.
pub trait Counter {
    fn extent(&self) -> Extent;

    /// Works on a unit and charges `budget` for it. If the budget runs out first, it goes on from
    /// there when next called for the same unit.
    fn count(&mut self, unit: u32, budget: &mut i64) -> Counted;
}

pub enum Counted {
    Paused,
    Subtotal(u128),
    /// The units from this one up to `next` have no solutions.
    NothingBefore {
        next: u32,
    },
}
