//! Sorts the sets of a family of lines, such as the even rows, into classes.

use std::iter::successors;
use std::ops::Range;

/// A set of rows, or of columns: bit `i` is line `i`.
pub type Lines = u32;

/// Sets of lines that one unit keeps together.
pub type Class = Vec<Lines>;

/// The longest class of a board with no symmetry.
const LONGEST: usize = 16;

/// For each size, the subsets of `lines` in rising order.
pub fn subsets(lines: Lines) -> Vec<Vec<Lines>> {
    let mut by_size = vec![Vec::new(); lines.count_ones() as usize + 1];
    for set in successors(Some(0), |&set: &Lines| (set != lines).then(|| set.wrapping_sub(lines) & lines)) {
        by_size[set.count_ones() as usize].push(set);
    }
    by_size
}

/// Part `index` of a range that is cut into `count` near-equal parts.
pub fn part(range: Range<usize>, index: usize, count: usize) -> Range<usize> {
    range.start + index * range.len() / count..range.start + (index + 1) * range.len() / count
}

/// Sets of one size, cut into classes of neighbours.
pub fn neighbours(sets: &[Lines]) -> Vec<Class> {
    let (count, mut classes) = (sets.len().div_ceil(LONGEST), Vec::new());
    (0..count).for_each(|index| classes.push(sets[part(0..sets.len(), index, count)].to_vec()));
    classes
}

/// The image of a set in the mirror that maps `within` onto its own span.
pub fn reflected(set: Lines, within: Lines) -> Lines {
    if set == 0 {
        return 0;
    }
    set.reverse_bits() >> within.leading_zeros() << within.trailing_zeros()
}

/// The bracelets of all the subsets of one size of `lines`, which must be every other line of an empty board.
/// Bend the lines into a ring: a bracelet is all that turning and flipping the ring makes of one set.
///
/// With `complements`, a set of half the lines shares its class with its complement.
pub fn bracelets(sets: &[Lines], lines: Lines, complements: bool) -> Vec<Class> {
    let mut classes = Vec::<Class>::new();
    for class in sets.iter().filter_map(|&least| bracelet_led_by(least, lines, complements)) {
        // With the shortest first, the tiles vary smoothly in size, which keeps shards even.
        classes.insert(classes.partition_point(|other| other.len() <= class.len()), class);
    }
    classes
}

/// `None` unless `least` is the least set of its bracelet.
fn bracelet_led_by(least: Lines, lines: Lines, complements: bool) -> Option<Class> {
    let other =
        if complements && 2 * least.count_ones() == lines.count_ones() { lines ^ least } else { least };
    let mut class = Class::new();
    for start in [least, reflected(least, lines), other, reflected(other, lines)] {
        add_turns(start, least, lines, &mut class)?;
    }
    Some(class)
}

/// Adds the turns of a set that a class lacks, unless one is below `least`.
#[inline(never)]
fn add_turns(mut set: Lines, least: Lines, lines: Lines, class: &mut Class) -> Option<()> {
    while class.iter().all(|&known| known != set) {
        class.push((set >= least).then_some(set)?);
        set = (set << 2 | set >> (2 * lines.count_ones() - 2)) & lines;
    }
    Some(())
}
