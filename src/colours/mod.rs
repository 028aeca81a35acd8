//! Counting by colours.
//!
//! A light square and a dark one never share a diagonal. So once it is fixed which rows and columns hold
//! the light queens, the colours do not meet, and their counts multiply. Each colour is two **lattices**,
//! which share only diagonals:
//!
//! ```text
//!     s . s . s .        s: the even rows' light squares    Each placement on one lattice is a
//!     . t . t . t        t: the odd rows' light squares     signature: a bit for each diagonal that
//!     s . s . s .        .: the dark squares, likewise      it takes. Two placements fit when
//!     . t . t . t           two lattices                    their signatures are disjoint.
//! ```
//!
//! For a [tile](Tile), which has many [`splits`] of the rows and of the columns:
//!
//! 1. [`patterns`] finds the few that differ by more than a slide or a mirror.
//! 2. [`lattice`] lists the placements of both lattices: the **lanes**, and the **stream**.
//! 3. [`block`] turns 256 lanes into tables, so that a few look-ups test a placement against them all.
//! 4. [`dense`] or [`sparse`] counts the pairs that fit, into the colour's [`table`].
//! 5. [`product`] multiplies the two colours' tables.

pub mod block;
pub mod colour;
pub mod cost;
pub mod dense;
pub mod lattice;
pub mod lister;
pub mod patterns;
pub mod product;
pub mod second_route;
pub mod shares;
pub mod sparse;
pub mod splits;
pub mod table;

use crate::board::Board;
use crate::pause::Budget;
use crate::plan::colours::tile::Tile;
use crate::plan::uses_symmetry;
use colour::Colour;
use product::{Factor, product};
use splits::{DARK, LIGHT, Splits};
use table::Table;

/// The splits of a tile that are worth counting.
fn splits_of(board: &Board, tile: &Tile) -> Option<Splits> {
    Splits::new(tile, uses_symmetry(board) && board.n() % 2 == 1).with_room()
}

/// For a settled board that is not dead.
pub async fn subtotal(board: Board, tile: Tile, budget: Budget) -> u128 {
    let Some(mut splits) = splits_of(&board, &tile) else { return 0 };
    let (n, slides) = (board.n(), uses_symmetry(&board));

    // With equal queens and equal runs, the colours have the same patterns, and so one table serves both.
    let [b, d] = &tile.columns.sets;
    let twins = slides && splits.queens(LIGHT) == splits.queens(DARK) && b[0].set << 1 == d[0].set;
    let [rows, columns] = [0, 1].map(|axis| splits.weights[axis].len());
    if twins {
        let [light, dark] = &mut splits.colours;
        light.iter_mut().zip(dark).for_each(|(light, dark)| light.extend_from_slice(dark));
    }
    let (mut colours, mut tables) = (Vec::new(), Vec::new());
    for patterns in &splits.colours[..if twins { 1 } else { 2 }] {
        let colour = Colour::new(n, patterns, slides);
        tables.push(Table::count(&board, &colour, colour.is_dense(), &budget).await);
        colours.push(colour);
    }
    let factor = |side: usize| {
        let (which, skip) = if twins { (0, side) } else { (side, 0) };
        Factor {
            table: &tables[which],
            width: colours[which].columns.len,
            rows: &colours[which].rows.numbers[skip * rows..][..rows],
            columns: &colours[which].columns.numbers[skip * columns..][..columns],
        }
    };
    product([factor(LIGHT), factor(DARK)], [&splits.weights[0], &splits.weights[1]], &budget).await
}
