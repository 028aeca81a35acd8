//! Plans divide a count into numbered units whose subtotals sum to the whole.
//!
//! Checkpoints and shards name a plan and ranges of its units, so a released plan never changes:
//! not its units, their order, nor their subtotals. A better division gets a new name.
//! `docs/checkpoint-format.md` defines each, and `tests/plans.rs` pins them.

pub mod arms;
pub mod column_sets;
pub mod first_rows;
pub mod region;

use crate::board::Board;

/// Empty boards of at least this size are counted with symmetry.
const MIN_SYMMETRIC: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// A unit fixes the columns of the north half. Either method can count it.
    ColumnSets,
    /// A unit fixes the queens of the first rows. For the backtracker.
    FirstRows,
}

impl Plan {
    pub fn name(self) -> &'static str {
        match self {
            Self::ColumnSets => "column-sets-1",
            Self::FirstRows => "first-rows-1",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::ColumnSets, Self::FirstRows].into_iter().find(|plan| plan.name() == name)
    }

    /// The plan of a sharded count. It depends on the settled board alone, so that the shards fit
    /// together whichever method counts each.
    pub fn for_shards(board: &Board) -> Self {
        if column_sets::fits(board) { Self::ColumnSets } else { Self::FirstRows }
    }
}

/// Whether the plans count this board with symmetry.
pub fn uses_symmetry(board: &Board) -> bool {
    board.n() >= MIN_SYMMETRIC && board.is_empty()
}
