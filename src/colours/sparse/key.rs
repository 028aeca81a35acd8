//! Picks the diagonals by which lanes are sorted and the stream is thinned: the middle ones, which clash the most.

use crate::bits::members;
use crate::colours::lister::diagonals;
use crate::plan::colours::classes::Lines;

/// The key takes this many neighbouring diagonals in each direction.
const WINDOW: usize = 16;

/// For each bit of a signature, a number that grows with the chance that a placement has it.
pub type Loads = [u32; 64];

pub fn loads(rows: &[Lines], columns: &[Lines]) -> Loads {
    let (mut loads, columns) = ([0; 64], frequencies(columns));
    for (row, in_row) in frequencies(rows) {
        for &(col, in_column) in &columns {
            diagonals(row, col).iter().for_each(|&bit| loads[usize::from(bit)] += in_row * in_column);
        }
    }
    loads
}

/// The lines that some sets have, each with its share of them, out of 256.
#[inline(never)]
fn frequencies(sets: &[Lines]) -> Vec<(usize, u32)> {
    let (mut counts, mut all, mut lines) = ([0; 32], 0, Vec::new());
    for &set in sets {
        members(set.into()).for_each(|line| counts[line] += 1);
        all |= set;
    }
    members(all.into()).for_each(|line| lines.push((line, 256 * counts[line] / sets.len() as u32)));
    lines
}

/// The start of the last window with the most clashes, given the loads in one direction.
#[inline(never)]
fn busiest(stream: &[u32], lanes: &[u32]) -> usize {
    let on = |bit: usize| u64::from(stream[bit]) * u64::from(lanes[bit]);
    let (mut clashes, mut most, mut best) = (0, 0, 0);
    for last in 0..stream.len() {
        clashes += on(last);
        if let Some(start) = (last + 1).checked_sub(WINDOW) {
            if clashes >= most {
                (most, best) = (clashes, start);
            }
            clashes -= on(start);
        }
    }
    best
}

#[derive(Default)]
pub struct Keys {
    /// The signature's bit at which each window starts.
    starts: [usize; 2],
    /// The stream's load on each bit of a key.
    pub loads: [u32; 32],
}

impl Keys {
    pub fn new(stream: &Loads, lanes: &Loads) -> Self {
        let starts = [0, 32].map(|first| first + busiest(&stream[first..][..32], &lanes[first..][..32]));
        Self { starts, loads: std::array::from_fn(|i| stream[starts[i / WINDOW] + i % WINDOW]) }
    }

    #[inline(always)]
    pub fn of(&self, signature: u64) -> u32 {
        let window = |start: usize| (signature >> start) as u32 % (1 << WINDOW);
        window(self.starts[1]) << WINDOW | window(self.starts[0])
    }
}
