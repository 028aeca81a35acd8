//! Step 6: counts the pairs of a north and a south signature that share no bit.

use std::cell::RefCell;

use super::block::{BLOCK, Block, Members};
use super::buckets::Buckets;
use super::half::Half;
use super::layout::{NARROW, Shape, WIDE};

/// Up to this many pairs are cheaper to test one by one than to sort and tabulate.
const FEW_PAIRS: u64 = 6000;

thread_local! {
    /// At a fixed address, a look-up needs no addition.
    static SCRATCH: RefCell<Block> = const { RefCell::new(Block::EMPTY) };
}

#[derive(Default)]
pub struct Matcher {
    indexed: Buckets,
    probes: Buckets,
}

impl Matcher {
    pub fn count(&mut self, [north, south]: &[Half; 2], shape: Shape) -> u64 {
        if north.len() as u64 * south.len() as u64 <= FEW_PAIRS {
            return count_directly(north, south);
        }
        let (short, long) = if north.len() < south.len() { (north, south) } else { (south, north) };
        self.indexed.fill(short, shape);
        self.probes.fill(long, shape);
        let count_block = if shape.bytes == NARROW { count_block::<NARROW> } else { count_block::<WIDE> };
        self.indexed.all().chunks(BLOCK).map(|signatures| count_block(signatures, &self.probes, shape)).sum()
    }
}

#[inline(never)]
fn count_directly(north: &Half, south: &Half) -> u64 {
    let ([north_low, north_high], [south_low, south_high]) = (north.words(), south.words());
    let mut pairs = 0;
    for (&low, &high) in north_low.iter().zip(north_high) {
        pairs += south_low.iter().zip(south_high).filter(|&(&l, &h)| l & low | h & high == 0).count() as u64;
    }
    pairs
}

#[inline(never)]
fn count_block<const BYTES: usize>(signatures: &[u64], probes: &Buckets, shape: Shape) -> u64 {
    SCRATCH.with_borrow_mut(|block| {
        block.fill(signatures, shape);
        let mut pairs = 0;
        // Only keys without the block's common bits can match. This steps through just those.
        let free = ((1 << shape.key_bits) - 1) & !block.common_key();
        let mut key = free;
        loop {
            let among = block.avoiding_key(key);
            if (among[0] | among[1]) != wide::u64x2::ZERO {
                for signature in probes.with_key(key) {
                    pairs += popcount(block.avoiding::<BYTES>(signature, among));
                }
            }
            if key == 0 {
                return pairs;
            }
            key = (key - 1) & free;
        }
    })
}

fn popcount(members: Members) -> u64 {
    bytemuck::cast::<_, [u64; BLOCK / 64]>(members).iter().map(|word| u64::from(word.count_ones())).sum()
}
