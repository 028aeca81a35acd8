//! Counts a tile again, so that a fault of the first count is unlikely to be repeated.
//!
//! No split stands for another or is ruled out, and no listing is slid. Each colour's lanes and stream
//! change places, every pair is visited, and the product is a plain sum.

use super::colour::Colour;
use super::splits::{DARK, LIGHT, Splits};
use super::table::Table;
use crate::board::Board;
use crate::pause::Budget;
use crate::plan::colours::tile::Tile;

/// The most cells of a table, which bounds the memory.
const MOST_CELLS: usize = 1 << 23;

/// For a settled board that is not dead.
pub async fn subtotal(board: Board, mut tile: Tile, budget: Budget) -> u128 {
    let mut subtotal = 0;
    let cells_of_set = tile.rows.sets[0].len() * tile.columns.size();
    let all = std::mem::take(&mut tile.rows.sets[1]);
    for sets in all.chunks(MOST_CELLS.div_ceil(cells_of_set)) {
        tile.rows.sets[1] = sets.to_vec();
        let mut splits = Splits::new(&tile, false);
        let mut colours = Vec::new();
        for side in [LIGHT, DARK] {
            splits.swap_lattices(side);
            let colour = Colour::new(board.n(), &splits.colours[side], false);
            colours.push((Table::count(&board, &colour, false, &budget).await, colour));
        }
        for (row, &in_row) in splits.weights[0].iter().enumerate() {
            for (column, &in_column) in splits.weights[1].iter().enumerate() {
                let [light, dark] = [LIGHT, DARK].map(|i| colours[i].0.cell(colours[i].1.cell(row, column)));
                subtotal += u128::from(light) * u128::from(dark) * u128::from(in_row * in_column);
            }
            budget.spend(splits.weights[1].len()).await;
        }
    }
    subtotal
}
