//! Step 2: tabulates the placements of a quadrant that fill a given set of its columns.

use super::layout::Layout;
use crate::bits::{members, subsets};
use crate::board::MAX_COUNTED;
use crate::plan::arms::is_lesser;
use crate::plan::region::{Region, Rule};

/// Placements are read this many at a time, so each array has as many spare entries at its end.
pub const LANES: usize = 4;

/// The placements that use one set of rows. The arrays run on past `len`.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub len: usize,
    pub seams: &'a [u32],
    /// The low and the high word of each signature.
    pub words: [&'a [u32]; 2],
}

/// A quadrant's placements, grouped by their set of rows.
pub struct Table {
    row_sets: Vec<u16>,
    /// Where each group starts. One more group follows those of the row sets: the
    /// [lesser](is_lesser) placements whose set of rows equals the set of columns.
    starts: Vec<u32>,
    seams: Vec<u32>,
    words: [Vec<u32>; 2],
}

impl Table {
    pub fn new(region: &Region, layout: &Layout, half: usize, side: usize, columns: u16) -> Self {
        let row_sets = subsets(region.rows[half].len(), columns.count_ones() as usize);
        let mut group_of = vec![0; 1 << region.rows[half].len()];
        for (group, &set) in row_sets.iter().enumerate() {
            group_of[usize::from(set)] = group as u16;
        }
        let found = Search::run(region, layout, half, side, columns);
        let group =
            |found: &Placement| group_of.get(found.rows as usize).map_or(row_sets.len(), |&g| g.into());

        let mut starts = vec![0u32; row_sets.len() + 2];
        found.iter().for_each(|found| starts[group(found)] += 1);
        for i in 1..starts.len() {
            starts[i] += starts[i - 1];
        }
        let [mut seams, mut low, mut high] = [(); 3].map(|()| vec![0; found.len() + LANES]);
        for found in &found {
            let start = &mut starts[group(found)];
            *start -= 1;
            let at = *start as usize;
            (seams[at], low[at], high[at]) =
                (found.seam, found.signature as u32, (found.signature >> 32) as u32);
        }
        Self { row_sets, starts, seams, words: [low, high] }
    }

    /// The sets of rows, in rising order. Their complements are thus in falling order.
    pub fn row_sets(&self) -> &[u16] {
        &self.row_sets
    }

    pub fn group(&self, index: usize) -> Group<'_> {
        let (start, end) = (self.starts[index] as usize, self.starts[index + 1] as usize);
        Group {
            len: end - start,
            seams: &self.seams[start..],
            words: [&self.words[0][start..], &self.words[1][start..]],
        }
    }

    pub fn lesser_group(&self) -> Group<'_> {
        self.group(self.row_sets.len())
    }

    pub fn bytes(&self) -> usize {
        12 * self.seams.len() + 6 * self.starts.len()
    }
}

/// Some queens of a quadrant.
#[derive(Clone, Copy, Default)]
struct Placement {
    signature: u64,
    seam: u32,
    /// Their set of rows, or `u32::MAX` for a copy in the lesser group.
    rows: u32,
}

struct Column {
    /// The allowed squares, as a mask of board rows.
    allowed: u32,
    /// The distance to the next column to fill.
    gap: u32,
    /// By board row: a queen on that square.
    queens: [Placement; MAX_COUNTED],
}

/// The backtracker, turned to go column by column.
struct Search {
    /// The set of rows whose lesser placements are wanted too; `u32::MAX` for none.
    own_rows: u32,
    /// The row of each column's queen, as its bit in a set of rows.
    path: Vec<u32>,
    found: Vec<Placement>,
}

impl Search {
    fn run(region: &Region, layout: &Layout, half: usize, side: usize, set: u16) -> Vec<Placement> {
        let cols: Vec<usize> = members(set.into()).map(|i| region.columns[side][i]).collect();
        let mut columns = Vec::new();
        for (i, &col) in cols.iter().enumerate() {
            let gap = cols.get(i + 1).map_or(0, |next| next.abs_diff(col)) as u32;
            let mut column = Column { allowed: 0, gap, queens: Default::default() };
            for (bit, &row) in region.rows[half].iter().enumerate() {
                let marks = layout.marks((row, col));
                column.allowed |= u32::from(region.board.allows((row, col))) << row;
                column.queens[row] =
                    Placement { signature: marks.signature, seam: marks.seam, rows: 1 << bit };
            }
            columns.push(column);
        }
        let own_rows = if region.rule == Rule::Arms { set.into() } else { u32::MAX };
        let mut search = Self { own_rows, path: vec![0; columns.len()], found: Vec::new() };
        if columns.is_empty() {
            return vec![Placement::default()];
        }
        search.extend(&columns, Placement::default(), 0, 0, 0);
        search.found
    }

    fn extend(&mut self, columns: &[Column], so_far: Placement, h: u32, r: u32, l: u32) {
        let (column, rest) = (&columns[0], &columns[1..]);
        let depth = self.path.len() - columns.len();
        for row in members((column.allowed & !(h | r | l)).into()) {
            let (queen, p) = (column.queens[row % MAX_COUNTED], 1 << row);
            if queen.seam & so_far.seam != 0 {
                continue; // The symmetry rule forbids it.
            }
            self.path[depth] = queen.rows;
            let placement = Placement {
                signature: so_far.signature | queen.signature,
                seam: so_far.seam | queen.seam,
                rows: so_far.rows | queen.rows,
            };
            if rest.is_empty() {
                self.found.push(placement);
                if placement.rows == self.own_rows && self.path_is_lesser() {
                    self.found.push(Placement { rows: u32::MAX, ..placement });
                }
            } else {
                self.extend(rest, placement, h | p, (r | p) << column.gap, (l | p) >> column.gap);
            }
        }
    }

    #[cold]
    fn path_is_lesser(&self) -> bool {
        is_lesser(
            self.path.iter().map(|bit| bit.trailing_zeros() as usize).zip(members(self.own_rows.into())),
        )
    }
}
