//! Sorts the lanes into blocks whose members have diagonals in common.
//!
//! The list is split again and again by the diagonal that clashes the most. The stream will drop
//! whatever takes a diagonal that a whole branch takes too.
//!
//! ```text
//!                        all lanes              meet the whole stream
//!                 take x /       \ the rest
//!   the stream without x          take y /  \ the rest
//!                     the stream without y    the whole stream
//! ```
//!
//! `#[inline(never)]` is for speed: V8 optimizes a function only between its calls, so hot loops stay apart.

use super::key::Keys;
use crate::colours::block::{ABSENT, BLOCK, Block};
use crate::colours::listings::List;

/// The lanes from which a branch's commonest diagonal is found.
const SAMPLE: usize = 252;

pub struct Leaf {
    pub block: Block,
    /// For each lane, the number of its group.
    pub groups: [u16; BLOCK],
}

/// One move of a walk through the tree, which keeps a stack of ever shorter streams.
#[derive(Clone, Copy)]
pub enum Move {
    /// Push a stream without the placements that have any of these key bits.
    Narrow(u32),
    /// Match this leaf with the stream on top.
    Leaf(usize),
    Pop,
}

#[derive(Clone, Copy)]
pub struct Lane {
    key: u32,
    /// Its place in the list.
    pub index: u32,
}

#[derive(Default)]
pub struct Tree {
    /// In the order of the leaves. All leaves but the last are full.
    pub lanes: Vec<Lane>,
    pub leaves: Vec<Leaf>,
    pub moves: Vec<Move>,
    groups: Vec<u16>,
}

impl Tree {
    pub fn build(&mut self, list: &List, keys: &Keys, spacing: usize) {
        self.lanes.clear();
        self.groups.clear();
        self.moves.clear();
        self.leaves.clear();
        self.take(list, keys, spacing);
        branch(&mut self.lanes, 0, 0, keys, &mut self.moves);
        self.leaves.resize_with(self.lanes.len().div_ceil(BLOCK), || Leaf {
            block: Block::EMPTY,
            groups: [0; BLOCK],
        });
        for (leaf, lanes) in self.leaves.iter_mut().zip(self.lanes.chunks(BLOCK)) {
            leaf.fill(lanes, list, &self.groups);
        }
    }

    #[inline(never)]
    fn take(&mut self, list: &List, keys: &Keys, spacing: usize) {
        let lanes = list.placements.iter().enumerate();
        self.lanes
            .extend(lanes.map(|(index, lane)| Lane { key: keys.of(lane.signature), index: index as u32 }));
        for (i, group) in list.groups.iter().enumerate() {
            self.groups.resize(group.end, (i * spacing) as u16);
        }
    }
}

impl Leaf {
    #[inline(never)]
    fn fill(&mut self, lanes: &[Lane], list: &List, groups: &[u16]) {
        let mut signatures = [ABSENT; BLOCK];
        for (i, (lane, group)) in lanes.iter().zip(&mut self.groups).enumerate() {
            signatures[Block::index_of(i)] = list.placements[lane.index as usize].signature;
            *group = groups[lane.index as usize];
        }
        self.block.fill(&signatures);
    }
}

/// Sorts some lanes, which start at leaf `first`. The stream has lost the `dropped` key bits by now.
#[inline(never)]
fn branch(mut lanes: &mut [Lane], mut first: usize, dropped: u32, keys: &Keys, moves: &mut Vec<Move>) {
    while !lanes.is_empty() {
        // Only whole blocks branch off.
        let bit = if lanes.len() > BLOCK { commonest(lanes, dropped, keys) } else { 0 };
        let leaves = if bit == 0 { 0 } else { partition(lanes, bit) / BLOCK };
        let (taken, rest) = lanes.split_at_mut((leaves.max(1) * BLOCK).min(lanes.len()));
        let bits =
            if leaves > 1 { bit } else { taken.iter().fold(!dropped, |common, lane| common & lane.key) };
        if bits != 0 {
            moves.push(Move::Narrow(bits));
        }
        if leaves > 1 {
            branch(taken, first, dropped | bits, keys, moves);
        } else {
            moves.push(Move::Leaf(first));
        }
        if bits != 0 {
            moves.push(Move::Pop);
        }
        (lanes, first) = (rest, first + leaves.max(1));
    }
}

/// The key bit whose diagonal spares the most tests, as a mask.
#[inline(never)]
fn commonest(lanes: &[Lane], dropped: u32, keys: &Keys) -> u32 {
    // Byte `j` of `counts[i]` counts the keys with bit `8 * j + i`.
    let mut counts = [0u32; 8];
    for lane in lanes.iter().step_by(lanes.len().div_ceil(SAMPLE)) {
        (0..8).for_each(|i| counts[i] += lane.key >> i & 0x0101_0101);
    }
    let mut best = (0, 0);
    for bit in (0..32).filter(|bit| dropped >> bit & 1 == 0) {
        let spared = (counts[bit % 8] >> (bit / 8 * 8) & 0xff) * keys.loads[bit];
        if spared > best.0 {
            best = (spared, 1 << bit);
        }
    }
    best.1
}

/// Moves the lanes with this key bit to the front, and counts them.
#[inline(never)]
fn partition(lanes: &mut [Lane], bit: u32) -> usize {
    let mut takers = 0;
    for i in 0..lanes.len() {
        let takes = lanes[i].key & bit != 0;
        lanes.swap(takers, i);
        takers += usize::from(takes);
    }
    takers
}
