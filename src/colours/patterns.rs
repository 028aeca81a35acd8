//! Step 1: finds the few patterns of lines that a tile's many sets come to.
//!
//! On an empty board, sliding or mirroring all of a colour's rows changes no clash between its
//! queens, and the same goes for its columns. These four sets of rows have the same counts:
//!
//! ```text
//!   row    0 1 2 3 4 5 6 7 8 9         s: the rows of one lattice
//!          s t . . s . . t . .         t: those of the other
//!          . s t . . s . . t .
//!          . . s t . . s . . t
//!          . . t . . s . . t s
//! ```
//!
//! A tile holds whole bracelets, and so all the images of each of its sets.

use crate::plan::colours::classes::{Lines, reflected};

/// One of a colour's two lattices is run past the other.
pub const STREAM: usize = 0;
pub const LANES: usize = 1;

/// The lines of a colour's stream, and of its lanes.
pub type Pattern = [Lines; 2];

/// Slides a pattern to the board's edge, facing the way in which its `leader` is the lesser number.
pub fn canonical(pattern: Pattern, leader: usize) -> Pattern {
    let both = pattern[STREAM] | pattern[LANES];
    let mirror = pattern[leader] > reflected(pattern[leader], pattern[leader]);
    let moved =
        |set: Lines| if mirror { reflected(set, both) } else { set }.unbounded_shr(both.trailing_zeros());
    [moved(pattern[STREAM]), moved(pattern[LANES])]
}

/// A set of lines of one parity, with line `i` as bit `i / 2`.
pub fn packed(set: Lines) -> usize {
    let mut bits = (set | set >> 1) & 0x5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff;
    ((bits | bits >> 8) & 0xffff) as usize
}

/// Sets of lines of one parity and size, each with a number.
pub struct Sets {
    pub list: Vec<Lines>,
    /// By [`packed`] set: one more than its place in the list, or else 0.
    numbers: Vec<u16>,
}

impl Sets {
    pub fn new(n: usize) -> Self {
        Self { list: Vec::new(), numbers: vec![0; 1 << n.div_ceil(2)] }
    }

    pub fn parity(&self) -> usize {
        self.list[0].trailing_zeros() as usize % 2
    }

    #[inline(always)]
    pub fn insert(&mut self, set: Lines) -> u16 {
        let number = &mut self.numbers[packed(set)];
        if *number == 0 {
            self.list.push(set);
            *number = self.list.len() as u16;
        }
        *number - 1
    }

    pub fn number(&self, packed: usize) -> usize {
        usize::from(self.numbers[packed]) - 1
    }

    pub fn union(&self) -> Lines {
        self.list.iter().fold(0, |all, set| all | set)
    }
}

/// Every one of some sets for the stream, with every one of some sets for the lanes.
pub struct Product {
    pub sets: [Sets; 2],
    /// The number of its first pattern. From there they go by the leader's set, then by the other's.
    pub start: usize,
}

/// The distinct patterns of one axis.
pub struct Patterns {
    pub products: Vec<Product>,
    /// For each pattern given, in order, its number.
    pub numbers: Vec<u32>,
    pub len: usize,
}

impl Patterns {
    /// With `slide`, patterns that are images of each other get one number.
    #[inline(never)]
    pub fn new(n: usize, patterns: &[Pattern], leader: usize, slide: bool) -> Self {
        let mut products = Vec::new();
        products.resize_with(2, || Product { sets: [Sets::new(n), Sets::new(n)], start: 0 });
        let mut places = Vec::with_capacity(patterns.len());
        patterns.chunks(256).for_each(|patterns| place(patterns, leader, slide, &mut products, &mut places));
        let mut len = 0;
        for product in &mut products {
            product.start = len;
            len += product.sets[STREAM].list.len() * product.sets[LANES].list.len();
        }
        let number = |&[product, major, minor]: &[u16; 3]| {
            let Product { sets, start } = &products[usize::from(product)];
            (start + usize::from(major) * sets[1 - leader].list.len() + usize::from(minor)) as u32
        };
        let numbers = places.iter().map(number).collect();
        if let Some(unused) = products.iter().position(|product| product.sets[STREAM].list.is_empty()) {
            products.swap_remove(unused);
        }
        Self { products, numbers, len }
    }
}

#[inline(never)]
fn place(
    patterns: &[Pattern],
    leader: usize,
    slide: bool,
    products: &mut [Product],
    places: &mut Vec<[u16; 3]>,
) {
    places.extend(patterns.iter().map(|&pattern| {
        let pattern = if slide { canonical(pattern, leader) } else { pattern };
        // Either lattice may have come to lie on the even lines.
        let product = (pattern[STREAM] & 0xaaaa_aaaa | pattern[LANES] & 0x5555_5555) != 0;
        let sets = &mut products[usize::from(product)].sets;
        [product.into(), sets[leader].insert(pattern[leader]), sets[1 - leader].insert(pattern[1 - leader])]
    }));
}
