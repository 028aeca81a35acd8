//! The searches' random numbers, from SplitMix64. Seeds are a promise to users, so their stream must not
//! change with a dependency's version; and it needs no 128-bit product, which WebAssembly lacks.

pub struct Random(u64);

impl Random {
    /// Starts one of a seed's streams. Neighbouring seeds, and neighbouring streams, are unrelated.
    pub fn new(seed: u64, stream: u32) -> Self {
        Self(Self(Self(seed).bits() ^ u64::from(stream)).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number below `bound`, which is at most 2²⁰. It is uniform to within one part in 2⁴⁴ / `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.bits() >> 20) * bound as u64) >> 44) as usize
    }

    /// One step of a shuffle: moves a random one of the items from `at` on to `at`.
    pub fn draw<T>(&mut self, items: &mut [T], at: usize) {
        items.swap(at, at + self.below(items.len() - at));
    }
}
