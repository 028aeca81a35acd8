//! Plans divide a count into numbered units whose subtotals sum to the whole.
//!
//! Checkpoints and shards name a plan and ranges of its units, so a released plan never changes:
//! not its units, their order, nor their subtotals. A better division gets a new name.
//! `docs/plans.md` defines each, and `tests/plans.rs` pins them.

pub mod arms;
pub mod colours;
pub mod column_sets;
pub mod first_rows;
pub mod region;

use crate::board::{Board, MAX_COUNTED};
use colours::Colours;
use column_sets::ColumnSets;
use first_rows::FirstRows;

/// Empty boards of at least this size are counted with symmetry.
const MIN_SYMMETRIC: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// A unit fixes, up to a class, the rows and columns of the light queens.
    Colours,
    /// A unit fixes the columns of the north half.
    ColumnSets,
    /// A unit fixes the queens of the first rows.
    FirstRows,
}

/// Why a plan, or a kernel, cannot take a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// It is wider than [`MAX_COUNTED`].
    TooWide,
    /// It has more rows left to fill than this.
    TooManyRows { most: usize },
    /// More diagonals cross the seam of a half than a mask can hold.
    SeamTooLong,
}

/// How many units a plan has for a board.
#[derive(Clone, Copy)]
pub struct Extent {
    pub units: u32,
    /// All but this many leading units count whole symmetry classes: eight solutions each.
    pub irregular: u32,
}

impl Plan {
    pub const ALL: [Self; 3] = [Self::Colours, Self::ColumnSets, Self::FirstRows];

    pub fn name(self) -> &'static str {
        match self {
            Self::Colours => "colours-1",
            Self::ColumnSets => "column-sets-1",
            Self::FirstRows => "first-rows-1",
        }
    }

    /// Whether a settled board has this plan.
    pub fn fit(self, board: &Board) -> Result<(), Unfit> {
        let most = match self {
            Self::Colours => colours::MAX_FREE_ROWS,
            Self::ColumnSets => column_sets::MAX_FREE_ROWS,
            Self::FirstRows => return Ok(()),
        };
        if board.n() > MAX_COUNTED {
            return Err(Unfit::TooWide);
        }
        if board.rows_left() > most { Err(Unfit::TooManyRows { most }) } else { Ok(()) }
    }

    /// For a settled board that [fits](Self::fit).
    pub fn extent(self, board: &Board) -> Extent {
        match self {
            Self::Colours => Colours::new(board).extent(),
            Self::ColumnSets => ColumnSets::new(board).extent(),
            Self::FirstRows => FirstRows::new(board).extent(),
        }
    }

    /// The plan of a sharded count that names none. It depends on the settled board alone, and never
    /// changes, so that the shards fit together whichever method and release counts each.
    pub fn for_shards(board: &Board) -> Self {
        if Self::ColumnSets.fit(board).is_ok() { Self::ColumnSets } else { Self::FirstRows }
    }
}

impl Extent {
    /// For units of which any may hold part of a symmetry class.
    pub fn irregular(units: u32) -> Self {
        Self { units, irregular: units }
    }

    /// The unit after the last of shard `index` of `count`, from 1; 0 for shard 0. In a count of
    /// symmetry classes, the first shard takes all the irregular units, so that the others divide by eight.
    pub fn shard_end(self, index: u32, count: u32, fundamental: bool) -> u32 {
        let even_share = (u64::from(self.units) * u64::from(index) / u64::from(count)) as u32;
        if fundamental && index > 0 { even_share.max(self.irregular) } else { even_share }
    }
}

/// Whether the plans count this board with symmetry.
pub fn uses_symmetry(board: &Board) -> bool {
    board.n() >= MIN_SYMMETRIC && board.is_empty()
}

/// The least number from 0.618 × `count` up that has no factor in common with `count`. Steps of
/// that length visit everything once, and any long run of them is spread evenly.
fn golden_stride(count: u64) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    (count * 618 / 1000..count).find(|&stride| gcd(count, stride) == 1).unwrap_or(1)
}
