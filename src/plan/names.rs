//! The table of plans, with the names by which options and checkpoints know them.

use std::fmt;
use std::rc::Rc;

use super::colours::flat::FlatTiles;
use super::colours::nested::NestedTiles;
use super::column_sets::ColumnSets;
use super::definition::{Form, Plan, Unfit};
use super::first_rows::FirstRows;
use crate::board::Board;

/// Declares each plan as a constant, lists them all, and spells their names as a TypeScript type.
macro_rules! plans {
    ($($constant:ident: $plan:ty = $name:literal,)*) => {
        $(pub const $constant: NamedPlan = NamedPlan::of::<$plan>($name);)*

        /// Every plan. A count that is free to choose takes the first one of its kernel's form.
        pub const PLANS: &[NamedPlan] = &[$($constant),*];

        pub const TYPESCRIPT: &str = concat!(
            "/** A way of dividing a count into numbered units. */\nexport type Plan =",
            $(" | \"", $name, "\"",)*
            ";"
        );
    };
}

plans! {
    COLOURS_2: NestedTiles = "colours-2",
    COLOURS_1: FlatTiles = "colours-1",
    COLUMN_SETS_1: ColumnSets = "column-sets-1",
    FIRST_ROWS_1: FirstRows = "first-rows-1",
}

/// A [`Plan`], before it is applied to a board.
#[derive(Clone, Copy)]
pub struct NamedPlan {
    pub name: &'static str,
    pub form: fn() -> Form,
    pub nests: fn() -> bool,
    pub fit: fn(&Board) -> Result<(), Unfit>,
    pub slowdown: fn(&Board) -> f64,
    pub divide: fn(&Board) -> Rc<dyn Plan>,
}

impl NamedPlan {
    const fn of<P: Plan + 'static>(name: &'static str) -> Self {
        Self {
            name,
            form: P::form,
            nests: P::nests,
            fit: P::fit,
            slowdown: P::slowdown,
            divide: |board| Rc::new(P::new(board)),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        PLANS.iter().copied().find(|plan| plan.name == name)
    }

    /// The plan of a sharded count that names none, given the form of the method that it names, if any.
    /// This never changes, so that the shards fit together whichever release counts each.
    pub fn for_shards(board: &Board, form: Option<Form>) -> Self {
        if form == Some(Form::Tiles) {
            COLOURS_1
        } else if ColumnSets::fit(board).is_ok() {
            COLUMN_SETS_1
        } else {
            FIRST_ROWS_1
        }
    }
}

impl fmt::Debug for NamedPlan {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
