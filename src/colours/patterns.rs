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

const EVEN_LINES: Lines = 0x5555_5555;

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

/// Some patterns of one axis. A pattern is the rows, or the columns, that a colour's two lattices take.
pub struct Choices {
    /// The sets that each lattice may take.
    pub sets: EnumMap<Lattice, Vec<Lines>>,
    /// For each pattern, the index of each lattice's set.
    pub patterns: Vec<EnumMap<Lattice, u16>>,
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

    pub fn insert(&mut self, set: Lines) -> u16 {
        self.insert_packed(set, packed(set))
    }

    #[inline(always)]
    fn insert_packed(&mut self, set: Lines, packed: usize) -> u16 {
        let number = &mut self.numbers[packed];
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
    /// The number of its first pattern. From there they go by the major lattice's set, then by the other's.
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
    leader: u16,
    follower: u16,
}

/// A set of lines, or its mirror image, ready to be slid.
#[derive(Clone, Copy)]
struct View {
    lines: Lines,
    /// The same, slid to line 0 and [`packed`].
    shape: usize,
}

impl View {
    fn of(lines: Lines) -> Self {
        Self { lines, shape: packed(lines.unbounded_shr(lines.trailing_zeros())) }
    }
}

/// What the patterns need to know of their sets. It is worked out once for each set, since a large
/// tile has hundreds of patterns with each.
struct Views {
    leader: Lattice,
    slide: bool,
    /// A pattern faces the way in which its leader's set is the lesser number. These are the leader's
    /// sets facing so, each with whether that is its mirror image.
    leading: Vec<(View, bool)>,
    /// The other lattice's sets, each as it is and mirrored.
    following: Vec<[View; 2]>,
}

impl Views {
    fn new(sets: &EnumMap<Lattice, Vec<Lines>>, leader: Lattice, slide: bool) -> Self {
        let both_ways = |&set: &Lines| [set, set.reverse_bits()].map(View::of);
        let facing = |set: &Lines| {
            let is_mirrored = slide && *set > reflected(*set, *set);
            (both_ways(set)[usize::from(is_mirrored)], is_mirrored)
        };
        let leading = sets[leader].iter().map(facing).collect();
        Self { leader, slide, leading, following: sets[leader.other()].iter().map(both_ways).collect() }
    }

    /// Slides some patterns to the board's edge, adds their sets to the products, and notes their places.
    #[inline(never)]
    fn place(
        &self,
        patterns: &[EnumMap<Lattice, u16>],
        products: &mut [Product; 2],
        places: &mut Vec<Place>,
    ) {
        let (leader, follower) = (self.leader, self.leader.other());
        // In the first product the stream has the even lines, and the lanes have the odd ones.
        let leaders_lines = if leader == Lattice::Stream { EVEN_LINES } else { !EVEN_LINES };
        places.extend(patterns.iter().map(|pattern| {
            let (leading, is_mirrored) = self.leading[usize::from(pattern[leader])];
            let following = self.following[usize::from(pattern[follower])][usize::from(is_mirrored)];
            let distance = if self.slide { (leading.lines | following.lines).trailing_zeros() } else { 0 };
            let (led, followed) =
                (leading.lines.unbounded_shr(distance), following.lines.unbounded_shr(distance));
            let product = (led & !leaders_lines | followed & leaders_lines) != 0;
            let sets = &mut products[usize::from(product)].sets;
            Place {
                product: product.into(),
                leader: sets[leader].insert_packed(led, leading.shape << (led.trailing_zeros() / 2)),
                follower: sets[follower]
                    .insert_packed(followed, following.shape << (followed.trailing_zeros() / 2)),
            }
        }));
    }
}

impl Patterns {
    /// Numbers the patterns of all these choices. With `slide`, those that are images of each other get one number.
    /// That leaves the `leader` about half of its sets.
    pub fn new(n: usize, choices: &[Choices], major: Lattice, leader: Lattice, slide: bool) -> Self {
        let mut products = [(); 2].map(|()| Product { sets: EnumMap::from_fn(|_| Sets::new(n)), start: 0 });
        let mut places = Vec::with_capacity(choices.iter().map(|some| some.patterns.len()).sum());
        for Choices { sets, patterns } in choices {
            let views = Views::new(sets, leader, slide);
            patterns.chunks(256).for_each(|patterns| views.place(patterns, &mut products, &mut places));
        }
        let mut len = 0;
        for product in &mut products {
            product.start = len;
            len += product.sets.values().map(|sets| sets.list.len()).product::<usize>();
        }
        // For each product, what the next set of the leader adds to a number, and the next of the follower.
        let steps = products.each_ref().map(|product| {
            let minors = product.sets[major.other()].list.len();
            if major == leader { [minors, 1] } else { [1, minors] }
        });
        let number = |place: &Place| {
            let product = usize::from(place.product);
            let [leader, follower] = steps[product];
            (products[product].start
                + usize::from(place.leader) * leader
                + usize::from(place.follower) * follower) as u32
        };
        let numbers = places.iter().map(number).collect();
        let products = products.into_iter().filter(|product| !product.sets[leader].list.is_empty()).collect();
        Self { products, numbers, len }
    }
}
