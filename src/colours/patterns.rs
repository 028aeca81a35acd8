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
//!
//! `#[inline(never)]` is for speed: V8 optimizes a function only between its calls, so hot loops stay apart.

use enum_map::{Enum, EnumMap};

use crate::plan::colours::classes::reflected;
use crate::plan::tile::Lines;

/// A colour's two lattices. The stream's placements are run past the lanes'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Lattice {
    Stream,
    Lanes,
}

impl Lattice {
    pub fn other(self) -> Self {
        match self {
            Self::Stream => Self::Lanes,
            Self::Lanes => Self::Stream,
        }
    }
}

/// The rows, or the columns, that a colour's two lattices take.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub stream: Lines,
    pub lanes: Lines,
}

impl Pattern {
    pub fn lines(self, lattice: Lattice) -> Lines {
        match lattice {
            Lattice::Stream => self.stream,
            Lattice::Lanes => self.lanes,
        }
    }

    /// Slides the pattern to the board's edge, facing the way in which its `leader` is the lesser number.
    pub fn canonical(self, leader: Lattice) -> Self {
        let (both, leading) = (self.stream | self.lanes, self.lines(leader));
        let mirror = leading > reflected(leading, leading);
        let moved =
            |set: Lines| if mirror { reflected(set, both) } else { set }.unbounded_shr(both.trailing_zeros());
        Self { stream: moved(self.stream), lanes: moved(self.lanes) }
    }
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
    pub sets: EnumMap<Lattice, Sets>,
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

/// Where a pattern is: its product, the number of its leader's set there, and that of its other set.
struct Place {
    product: u16,
    major: u16,
    minor: u16,
}

impl Patterns {
    /// With `slide`, patterns that are images of each other get one number.
    pub fn new(n: usize, patterns: &[Pattern], leader: Lattice, slide: bool) -> Self {
        let mut products = [(); 2].map(|()| Product { sets: EnumMap::from_fn(|_| Sets::new(n)), start: 0 });
        let mut places = Vec::with_capacity(patterns.len());
        for patterns in patterns.chunks(256) {
            place(patterns, leader, slide, &mut products, &mut places);
        }
        let mut len = 0;
        for product in &mut products {
            product.start = len;
            len += product.sets.values().map(|sets| sets.list.len()).product::<usize>();
        }
        let number = |place: &Place| {
            let Product { sets, start } = &products[usize::from(place.product)];
            let minors = sets[leader.other()].list.len();
            (start + usize::from(place.major) * minors + usize::from(place.minor)) as u32
        };
        let numbers = places.iter().map(number).collect();
        let products = products.into_iter().filter(|product| !product.sets[leader].list.is_empty()).collect();
        Self { products, numbers, len }
    }
}

/// Adds some patterns' sets to the products, and notes their places.
#[inline(never)]
fn place(
    patterns: &[Pattern],
    leader: Lattice,
    slide: bool,
    products: &mut [Product; 2],
    places: &mut Vec<Place>,
) {
    places.extend(patterns.iter().map(|&pattern| {
        let pattern = if slide { pattern.canonical(leader) } else { pattern };
        // Either lattice may have come to lie on the even lines.
        let product = (pattern.stream & 0xaaaa_aaaa | pattern.lanes & 0x5555_5555) != 0;
        let mut insert =
            |lattice| products[usize::from(product)].sets[lattice].insert(pattern.lines(lattice));
        Place { product: product.into(), major: insert(leader), minor: insert(leader.other()) }
    }));
}
