//! The join: the backtracker's masks, meeting in the middle.
//!
//! ```text
//!            west     east
//!          . Q . . | . . . .
//!   north  . . . Q | . . . .      Fix the columns that the north half uses; the south has the
//!          . . . . | . Q . .      rest. Now only the diagonals that cross the cut can clash.
//!          . . . . | . . . Q
//!          --------+--------  cut
//!          . . Q . | . . . .      So a half boils down to its signature, a mask of those
//!   south  Q . . . | . . . .      diagonals, and two halves make a solution exactly when
//!          . . . . | . . Q .      `north & south == 0`.
//!          . . . . | Q . . .
//!                 seam
//! ```
//!
//! Each step has a file:
//!
//! 1. [`layout`] gives every diagonal that crosses the cut, or the seam, a bit.
//! 2. [`quadrant`] tabulates the placements of a quarter of the board.
//! 3. [`half`] pairs west and east quadrants that agree at the seam, to list a half.
//! 4. [`buckets`] sorts each list by the diagonals that clash the most.
//! 5. [`block`] turns 256 signatures into look-up tables.
//! 6. [`pairs`] runs the other list past each block, skipping buckets that must clash.
//!
//! Which solutions are counted, and with what weight, is the [plan's](crate::plan) business.

pub mod block;
pub mod buckets;
pub mod half;
pub mod layout;
pub mod pairs;
pub mod quadrant;
pub mod tables;

use crate::plan::arms::Take;
use crate::plan::column_sets::{arms, quadrant_columns, weight};
use crate::plan::region::{ColumnSet, EAST, NORTH, Region, SOUTH, WEST};
use half::Half;
use layout::Layout;
use pairs::Matcher;
use tables::Tables;

/// Counts the units of some regions, and keeps its tables and buffers from one unit to the next.
pub struct Join {
    layouts: Vec<Layout>,
    tables: Tables,
    halves: [Half; 2],
    matcher: Matcher,
}

impl Join {
    /// `None` if a region has more diagonals across its seam than a mask can hold.
    pub fn new(regions: &[Region]) -> Option<Self> {
        Some(Self {
            layouts: regions.iter().map(Layout::new).collect::<Option<_>>()?,
            tables: Tables::default(),
            halves: Default::default(),
            matcher: Matcher::default(),
        })
    }

    /// The subtotal of one column set of `regions[index]`. Each half listed costs a unit of `budget`.
    pub fn subtotal(&mut self, regions: &[Region], index: usize, set: ColumnSet, budget: &mut i64) -> u128 {
        let (region, layout) = (&regions[index], &self.layouts[index]);
        if region.board.is_dead() {
            return 0;
        }
        let quadrants = self.tables.get(index, region, layout, quadrant_columns(region, set));
        let mut pairs = |take: &dyn Fn(usize, u16) -> Take| {
            for half in [NORTH, SOUTH] {
                let (west, east) = (quadrants[half][WEST], quadrants[half][EAST]);
                self.halves[half].list(west, east, |west_rows| take(half, west_rows));
                *budget -= (self.halves[half].len() + west.row_sets().len()) as i64;
            }
            u128::from(self.matcher.count(&self.halves, layout.shape))
        };
        let Some(arms) = arms(region, set) else {
            return pairs(&|_, _| Take::All) * u128::from(weight(region, set));
        };
        let all = pairs(&|half, rows| arms.take(half, rows));
        let tied = pairs(&|half, rows| if arms.ties(rows) { arms.take(half, rows) } else { Take::None });
        (all - tied) * u128::from(arms.weight(false)) + tied * u128::from(arms.weight(true))
    }
}
