//! Step 3: lists a half's signatures, by pairing its west and east quadrants.
//!
//! Two quadrants make a half when their rows are complementary and they share no diagonal across
//! the seam. About a third of the pairs pass, which no branch predictor can guess, so four pairs
//! are tested at once and the survivors are shuffled to the front and written in any case.

use bytemuck::cast;
use wide::{u8x16, u32x4};

use super::quadrant::{Group, LANES, Table};
use crate::plan::arms::Take;

/// For each set of lanes, the byte shuffle that moves them to the front.
const TO_FRONT: [[u32; LANES]; 1 << LANES] = {
    let mut shuffles = [[0; LANES]; 1 << LANES];
    let mut i = 0;
    while i < LANES << LANES {
        let (set, lane) = (i / LANES, i % LANES);
        if set >> lane & 1 == 1 {
            shuffles[set][(set % (1 << lane)).count_ones() as usize] =
                0x0302_0100 + 0x0404_0404 * lane as u32;
        }
        i += 1;
    }
    shuffles
};

/// A list of signatures, in no order.
#[derive(Default)]
pub struct Half {
    len: usize,
    /// The low and the high word of each signature. The arrays run on past `len`.
    words: [Vec<u32>; 2],
}

impl Half {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn words(&self) -> [&[u32]; 2] {
        [&self.words[0][..self.len], &self.words[1][..self.len]]
    }

    /// Replaces the list. `take` says which placements to use for each set of west rows.
    pub fn list(&mut self, west: &Table, east: &Table, take: impl Fn(u16) -> Take) {
        self.len = 0;
        for (i, &rows) in west.row_sets().iter().enumerate() {
            let ours = match take(rows) {
                Take::None => continue,
                Take::All => west.group(i),
                Take::Lesser => west.lesser_group(),
            };
            let theirs = east.group(west.row_sets().len() - 1 - i);
            let (few, many) = if ours.len < theirs.len { (ours, theirs) } else { (theirs, ours) };
            if few.len > 0 {
                self.pair(&few, &many);
            }
        }
    }

    #[inline(never)]
    fn pair(&mut self, few: &Group, many: &Group) {
        let room = self.len + few.len * many.len + LANES;
        if self.words[0].len() < room {
            self.words.iter_mut().for_each(|words| words.resize(room, 0));
        }
        let [low, high] = &mut self.words;
        let (low, high) = (&mut low[..room], &mut high[..room]);
        let (few_seams, few_low, few_high) =
            (&few.seams[..few.len], &few.words[0][..few.len], &few.words[1][..few.len]);
        let mut len = self.len;
        for at in (0..many.len).step_by(LANES) {
            let load = |array: &[u32]| u32x4::from_array(array[at..at + LANES].try_into().unwrap());
            let (seams, lows, highs) = (load(many.seams), load(many.words[0]), load(many.words[1]));
            let in_group = (1 << (many.len - at).min(LANES)) - 1;
            for i in 0..few.len {
                let passed =
                    (seams & u32x4::splat(few_seams[i])).simd_eq(u32x4::ZERO).to_bitmask() & in_group;
                let to_front: u8x16 = cast(TO_FRONT[passed as usize % TO_FRONT.len()]);
                let survivors = |many: u32x4, one: u32| -> [u32; LANES] {
                    cast(cast::<_, u8x16>(many | u32x4::splat(one)).shuffle(to_front))
                };
                low[len..len + LANES].copy_from_slice(&survivors(lows, few_low[i]));
                high[len..len + LANES].copy_from_slice(&survivors(highs, few_high[i]));
                len += passed.count_ones() as usize;
            }
        }
        self.len = len;
    }
}
