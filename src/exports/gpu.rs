//! The units of the plan `colours-1`, spelled out for the GPU's kernel.

use wasm_bindgen::prelude::*;

use super::plans::fitting;
use super::{Checked, integer};
use crate::board::Board;
use crate::plan::colours::flat::FlatTiles;
use crate::plan::definition::Plan;
use crate::plan::names::COLOURS_1;
use crate::plan::rules::uses_symmetry;
use crate::plan::tile::Weighted;

#[wasm_bindgen]
pub struct Tiles {
    board: Board,
    plan: FlatTiles,
}

#[wasm_bindgen]
impl Tiles {
    #[wasm_bindgen(constructor)]
    pub fn new(encoded: &[f64]) -> Result<Tiles, JsValue> {
        let board = fitting(encoded, COLOURS_1)?;
        Ok(Self { plan: FlatTiles::new(&board), board })
    }

    /// Whether sliding or mirroring some lines keeps their counts.
    pub fn slides(&self) -> bool {
        uses_symmetry(&self.board)
    }

    /// The settled board's allowed squares.
    pub fn rows(&self) -> Vec<u32> {
        self.board.rows().iter().map(|&row| row as u32).collect()
    }

    /// For the even rows, the odd rows, the even columns and the odd columns: the free lines, the number
    /// of sets, the sets, and their weights.
    pub fn unit(&self, number: f64) -> Checked<Vec<u32>> {
        let number = integer(number, self.plan.extent().units as usize, "the unit")?;
        let tile = self.plan.tile(number as u32..number as u32 + 1).expect("its units are tiles");
        // A dead board has no free lines, which would pass for a board that is solved.
        let alive = u32::from(!self.board.is_dead());
        let mut words = Vec::new();
        for axis in [&tile.rows, &tile.columns] {
            (0..2).for_each(|parity| spell(axis.free[parity], &axis.sets[parity], alive, &mut words));
        }
        Ok(words)
    }
}

#[inline(never)]
fn spell(free: u32, sets: &[Weighted], alive: u32, words: &mut Vec<u32>) {
    words.extend_from_slice(&[free, sets.len() as u32]);
    sets.iter().for_each(|one| words.push(one.set));
    sets.iter().for_each(|one| words.push(alive * one.weight));
}
