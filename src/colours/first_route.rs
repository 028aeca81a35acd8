//! Counts a tile in the fastest way.

use super::dense::{self, Dense};
use super::layout::{Layout, TableLayout};
use super::pairing::pair_up;
use super::patterns::Lattice;
use super::product::{Factor, product};
use super::sparse::tally::Tally;
use super::table::Table;
use crate::board::Board;
use crate::pause::Budget;
use crate::plan::tile::Tile;

/// Counts a tile of a settled board that is not dead.
pub async fn subtotal(board: Board, tile: Tile, budget: Budget) -> u128 {
    let Some(layout) = Layout::new(&board, &tile) else { return 0 };
    let mut tables = Vec::new();
    for table in &layout.tables {
        tables.push(count_table(&board, table, &budget).await);
    }
    let factors = layout.places().map(|_, places| Factor {
        table: &tables[places.table],
        width: layout.tables[places.table].columns.len,
        rows: places.rows,
        columns: places.columns,
    });
    product(factors, &layout.splits.rows.weights(), &layout.splits.columns.weights(), &budget).await
}

/// Counts one colour's placements into a table, in the way that suits its number of queens.
pub async fn count_table(board: &Board, layout: &TableLayout, budget: &Budget) -> Table {
    let mut table = Table::zeros(layout.cells());
    budget.spend(layout.cells() / 64).await;
    if layout.queens(Lattice::Stream).max(layout.queens(Lattice::Lanes)) <= dense::MOST_QUEENS {
        pair_up(board, layout, &mut Dense::new(&mut table.digits[0]), budget).await;
    } else {
        pair_up(board, layout, &mut Tally::new(&mut table), budget).await;
    }
    table
}
