//! Cuts a term's sets of columns into runs.

use std::ops::Range;

use super::classes::{Class, Lines, part, reflected};
use super::term::{Rule, Term};

/// The sets of b, or of d, in the order of their classes. A run is a range of **beads**, which are
/// never cut: whole classes where a run holds one, else each set with its mirror image, or, on a board
/// with no symmetry, single sets.
pub struct Columns {
    sets: Vec<(Lines, usize)>,
    /// Where each bead starts in the sets, and where the last ends.
    beads: Vec<usize>,
    /// The first bead of each class.
    firsts: Vec<usize>,
    beads_in_run: usize,
}

impl Columns {
    /// `free` holds the family's lines, on a board of size `n`.
    #[inline(never)]
    pub fn new(n: usize, term: Term, free: Lines, classes: &[Class]) -> Self {
        let (run, ring) = (term.longest_run(), 2 * n.div_ceil(2));
        let bead = match term.rule {
            Rule::Plain => 1,
            Rule::Balanced => 2 * ring,
            _ if run >= ring => ring,
            _ => 2,
        };
        let (mut sets, mut beads, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
        for (number, class) in classes.iter().enumerate() {
            firsts.push(beads.len());
            for (i, &set) in class.iter().enumerate() {
                let image = if bead == 2 { reflected(set, free) } else { set };
                if set <= image {
                    if bead <= 2 || i == 0 {
                        beads.push(sets.len());
                    }
                    sets.push((set, number));
                }
                if set < image {
                    sets.push((image, number));
                }
            }
        }
        beads.push(sets.len());
        Self { sets, beads, firsts, beads_in_run: run / bead }
    }

    fn beads_from(&self, class: usize) -> Range<usize> {
        self.firsts[class]..self.beads.len() - 1
    }

    /// The runs that the classes from this one on make.
    #[inline(never)]
    pub fn runs(&self, class: usize) -> usize {
        self.beads_from(class).len().div_ceil(self.beads_in_run)
    }

    /// One of those runs: its sets, each with its class.
    pub fn run(&self, class: usize, index: usize) -> &[(Lines, usize)] {
        let beads = part(self.beads_from(class), index, self.runs(class));
        &self.sets[self.beads[beads.start]..self.beads[beads.end]]
    }
}
