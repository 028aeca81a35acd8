//! Step 4: sorts a half's signatures into buckets, one for each key.

use super::half::Half;
use super::layout::{MAX_KEY_BITS, Shape};

const KEYS: usize = 1 << MAX_KEY_BITS;

pub struct Buckets {
    signatures: Vec<u64>,
    len: usize,
    /// By key: where the bucket starts, and where it ends.
    starts: Box<[u32; KEYS]>,
    ends: Box<[u32; KEYS]>,
}

impl Default for Buckets {
    fn default() -> Self {
        let zeros = || vec![0; KEYS].try_into().unwrap();
        Self { signatures: Vec::new(), len: 0, starts: zeros(), ends: zeros() }
    }
}

impl Buckets {
    /// A counting sort. The buckets follow each other in Gray code order, so that the keys of any
    /// stretch of signatures differ in as few bits as can be.
    #[inline(never)]
    pub fn fill(&mut self, half: &Half, shape: Shape) {
        let [low, high] = half.words();
        let key = |high: u32| (high >> (8 * shape.bytes - 32)) as usize % KEYS;
        let (starts, ends) = (&mut *self.starts, &mut *self.ends);

        ends[..1 << shape.key_bits].fill(0);
        high.iter().for_each(|&high| ends[key(high)] += 1);
        let mut total = 0;
        for key in (0..1 << shape.key_bits).map(|i: usize| (i ^ i >> 1) % KEYS) {
            starts[key] = total;
            total += std::mem::replace(&mut ends[key], total);
        }

        self.len = half.len();
        if self.signatures.len() < self.len {
            self.signatures.resize(self.len, 0);
        }
        let signatures = &mut self.signatures[..];
        for (&low, &high) in low.iter().zip(high) {
            let end = &mut ends[key(high)];
            signatures[*end as usize] = u64::from(high) << 32 | u64::from(low);
            *end += 1;
        }
    }

    pub fn all(&self) -> &[u64] {
        &self.signatures[..self.len]
    }

    pub fn with_key(&self, key: usize) -> &[u64] {
        &self.signatures[self.starts[key] as usize..self.ends[key] as usize]
    }
}
