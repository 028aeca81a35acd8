//! Step 5: turns 256 signatures into tables that say which of them avoid any given diagonals.
//!
//! ```text
//!   signatures            planes: who avoids        table of one byte: who avoids
//!                         this diagonal             all the diagonals of the index
//!   a  0 1 1                    a b c d                   a b c d
//!   b  1 0 0     ---->    bit 0 0 1 1 0    ---->    000   1 1 1 1
//!   c  0 1 0              bit 1 0 1 0 1             001   0 1 1 0
//!   d  1 0 1              bit 2 1 0 1 0             011   0 1 0 0   and so on
//! ```

use bytemuck::{cast, cast_mut};
use wide::{u8x16, u64x2};

use super::layout::{Shape, WIDE};

pub const BLOCK: usize = 256;

/// A bit for each signature of the block.
pub type Members = [u64x2; BLOCK / 128];

pub fn both(a: Members, b: Members) -> Members {
    std::array::from_fn(|i| a[i] & b[i])
}

#[repr(align(64))]
pub struct Block {
    /// A table for each byte, then one for each half of the key.
    tables: [[Members; 256]; WIDE + 2],
    /// Where the key is split.
    key_split: usize,
    /// The key bits that every signature has.
    common_key: usize,
}

impl Block {
    pub const EMPTY: Self =
        Self { tables: [[[u64x2::ZERO; BLOCK / 128]; 256]; WIDE + 2], key_split: 0, common_key: 0 };

    #[inline(never)]
    pub fn fill(&mut self, signatures: &[u64], shape: Shape) {
        let planes = planes(signatures, shape.bytes + shape.key_bits.div_ceil(8));
        let everyone: Members = cast(std::array::from_fn::<u64, { BLOCK / 64 }, _>(|word| {
            crate::bits::low(signatures.len().saturating_sub(64 * word).min(64))
        }));
        for byte in 0..shape.bytes {
            tabulate(&mut self.tables[byte], &planes[8 * byte..][..shape.width(byte)], everyone);
        }
        self.key_split = shape.key_bits / 2;
        let (low, high) = planes[8 * shape.bytes..][..shape.key_bits].split_at(self.key_split);
        tabulate(&mut self.tables[WIDE], low, everyone);
        tabulate(&mut self.tables[WIDE + 1], high, everyone);
        let common = |plane: &Members| both(*plane, everyone) == Members::default();
        self.common_key =
            low.iter().chain(high).rev().fold(0, |key, plane| key << 1 | usize::from(common(plane)));
    }

    pub fn common_key(&self) -> usize {
        self.common_key
    }

    /// The signatures that avoid the diagonals of this key.
    pub fn avoiding_key(&self, key: usize) -> Members {
        let (low, high) = (key & ((1 << self.key_split) - 1), key >> self.key_split);
        both(self.tables[WIDE][low % 256], self.tables[WIDE + 1][high % 256])
    }

    /// Those `among` that avoid the diagonals in the bytes of this signature.
    #[inline(always)]
    pub fn avoiding<const BYTES: usize>(&self, signature: &u64, among: Members) -> Members {
        let bytes: &[u8; 8] = bytemuck::cast_ref(signature);
        (0..BYTES).fold(among, |among, byte| both(among, self.tables[byte][usize::from(bytes[byte])]))
    }
}

/// For each bit of the low `bytes`, the signatures that lack it.
#[inline(never)]
fn planes(signatures: &[u64], bytes: usize) -> [Members; 64] {
    let mut planes = [Members::default(); 64];
    let (whole, rest) = signatures.as_chunks::<16>();
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    for (at, &sixteen) in whole.iter().chain([&last]).take(BLOCK / 16).enumerate() {
        // Four perfect shuffles transpose 16 signatures of 8 bytes into 8 vectors of 16 bytes.
        let mut vectors: [u8x16; 8] = cast(sixteen);
        for _ in 0..4 {
            vectors = std::array::from_fn(|i| {
                let (a, b) = (vectors[i / 2], vectors[i / 2 + 4]);
                if i % 2 == 0 { a.interleave_low(b) } else { a.interleave_high(b) }
            });
        }
        for (planes, vector) in planes.as_chunks_mut::<8>().0.iter_mut().zip(vectors).take(bytes) {
            let mut lacking = !vector;
            for plane in planes.iter_mut().rev() {
                cast_mut::<_, [u16; BLOCK / 16]>(plane)[at % (BLOCK / 16)] = lacking.to_bitmask() as u16;
                lacking += lacking;
            }
        }
    }
    planes
}

/// Fills each entry with the signatures that are in all the planes its index names.
#[inline(never)]
fn tabulate(table: &mut [Members; 256], planes: &[Members], everyone: Members) {
    table[0] = everyone;
    for (bit, &plane) in planes.iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = both(*without, plane));
    }
}
