//! Keeps quadrant tables from one unit to the next, within a fixed amount of memory.

use super::layout::Layout;
use super::quadrant::Table;
use crate::plan::region::{ColumnSet, Region};

/// The bytes kept beyond the four tables in use.
const SPARE_BYTES: usize = 48 << 20;

/// A slot for each quadrant and each set of up to 12 columns.
const SLOTS: usize = 4 << 12;

#[derive(Default)]
pub struct Tables {
    /// The region that the tables belong to.
    region: usize,
    slots: Vec<Option<Box<Table>>>,
    /// The filled slots, the one used longest ago first.
    filled: Vec<usize>,
    bytes: usize,
}

impl Tables {
    /// The tables of the four quadrants, by half and side, for these sets of their columns.
    pub fn get(
        &mut self,
        index: usize,
        region: &Region,
        layout: &Layout,
        sets: [ColumnSet; 2],
    ) -> [[&Table; 2]; 2] {
        if self.slots.is_empty() || self.region != index {
            *self = Self { region: index, ..Self::default() };
            self.slots.resize_with(SLOTS, || None);
        }
        let slot = |half: usize, side: usize| usize::from(sets[half][side]) << 2 | half << 1 | side;
        let wanted = [slot(0, 0), slot(0, 1), slot(1, 0), slot(1, 1)];
        for at in wanted {
            if self.slots[at].is_none() {
                self.make_room(wanted);
                let table = Table::new(region, layout, at >> 1 & 1, at & 1, (at >> 2) as u16);
                self.bytes += table.bytes();
                self.slots[at] = Some(Box::new(table));
                self.filled.push(at);
            }
        }
        [0, 1].map(|half| [0, 1].map(|side| self.slots[slot(half, side)].as_deref().unwrap()))
    }

    fn make_room(&mut self, wanted: [usize; 4]) {
        while self.bytes > SPARE_BYTES {
            let Some(oldest) = self.filled.iter().position(|at| !wanted.contains(at)) else { return };
            self.bytes -= self.slots[self.filled.remove(oldest)].take().map_or(0, |table| table.bytes());
        }
    }
}
