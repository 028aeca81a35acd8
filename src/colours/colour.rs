//! Brings each placement of one of a colour's lattices together with each of the other's.

use super::dense::MOST_QUEENS;
use super::lattice::{Lattice, List, Order, Room};
use super::lister::{Row, rows};
use super::patterns::{LANES, Pattern, Patterns, Product, STREAM, packed};
use super::sparse::key::{Loads, loads};
use super::sparse::stream::LONGEST;
use crate::board::Board;
use crate::pause::Budget;

/// The most lanes at a time. More make a deeper tree, which spares more tests, at about 50 bytes each.
fn most_lanes(board: &Board) -> usize {
    if board.rows_left() <= 21 { 1 << 19 } else { 1 << 21 }
}

const STREAM_ROOM: Room = Room { placements: LONGEST, groups: LONGEST };

/// Some placements with the same rows.
#[derive(Default)]
pub struct Stream {
    pub list: List,
    pub rows: Vec<Row>,
    /// Its queens are in this many first columns of the lattice.
    pub width: usize,
    /// What its rows add to the number of a cell.
    pub first_cell: usize,
}

/// Finds the pairs of a lane and a placement of the stream that share no diagonal.
pub trait Matcher {
    /// Learns what is to come: each lattice's loads on the diagonals, and how many sets of columns the
    /// stream has. Returns the most groups of lanes that it can take at a time.
    fn expect(&mut self, _loads: &dyn Fn(usize) -> Loads, _stream_sets: usize) -> usize {
        usize::MAX
    }

    fn take_lanes(&mut self, lanes: &List);

    fn take_stream(&mut self, stream: &Stream);

    /// Matches the stream with some more of the lanes. Returns the work done, or `None` after the last.
    fn advance(&mut self, stream: &Stream) -> Option<usize>;

    /// All of a stream with one set of rows has gone past these lanes.
    fn release_stream(&mut self, _stream: &Stream) {}

    /// All the streams have gone past these lanes.
    fn release_lanes(&mut self, _lanes: &List) {}
}

/// One colour of a tile. Its table has a row for each pattern of rows, and a column for each of columns.
pub struct Colour {
    pub rows: Patterns,
    pub columns: Patterns,
    slides: bool,
}

impl Colour {
    pub fn new(n: usize, [rows, columns]: &[Vec<Pattern>; 2], slides: bool) -> Self {
        Self {
            rows: Patterns::new(n, rows, STREAM, slides),
            columns: Patterns::new(n, columns, LANES, slides),
            slides,
        }
    }

    pub fn cells(&self) -> usize {
        self.rows.len * self.columns.len
    }

    /// The cell of a split of the rows with a split of the columns.
    pub fn cell(&self, row: usize, column: usize) -> usize {
        self.rows.numbers[row] as usize * self.columns.len + self.columns.numbers[column] as usize
    }

    pub fn is_dense(&self) -> bool {
        self.rows.products[0].sets.iter().all(|sets| sets.list[0].count_ones() as usize <= MOST_QUEENS)
    }

    pub async fn run(&self, board: &Board, matcher: &mut dyn Matcher, budget: &Budget) {
        let lattice = |side: usize| Lattice::new(board.n(), &self.columns.products, side, self.slides);
        let mut lattices = [lattice(STREAM), lattice(LANES)];
        let (mut lanes, mut stream) = (List::default(), Stream::default());
        for Product { sets: row_sets, start: first_row } in &self.rows.products {
            for Product { sets: column_sets, start: first_column } in &self.columns.products {
                let parities = [column_sets[STREAM].parity(), column_sets[LANES].parity()];
                let groups = matcher.expect(
                    &|side| loads(&row_sets[side].list, &column_sets[side].list),
                    column_sets[STREAM].list.len(),
                );
                let room = Room { placements: most_lanes(board), groups };
                stream.width = (packed(column_sets[STREAM].union()) | 1).ilog2() as usize + 1;
                let (lane_rows, stream_columns) = (&row_sets[LANES].list, &column_sets[STREAM].list);
                let steps = [self.columns.len, stream_columns.len()];
                let mut order =
                    Order { rows: lane_rows, columns: &column_sets[LANES].list, steps, next: (0, 0) };
                while lattices[LANES].deliver(board, &mut order, room, &mut lanes, budget).await {
                    matcher.take_lanes(&lanes);
                    budget.spend(3 * lanes.placements.len()).await;
                    for (number, &lines) in row_sets[STREAM].list.iter().enumerate() {
                        stream.rows = rows(board, lines, parities[STREAM]);
                        stream.first_cell =
                            (first_row + number * lane_rows.len()) * self.columns.len + first_column;
                        let mut order =
                            Order { rows: &[lines], columns: stream_columns, steps: [0, 1], next: (0, 0) };
                        while lattices[STREAM]
                            .deliver(board, &mut order, STREAM_ROOM, &mut stream.list, budget)
                            .await
                        {
                            matcher.take_stream(&stream);
                            while let Some(work) = matcher.advance(&stream) {
                                budget.spend(work).await;
                            }
                        }
                        matcher.release_stream(&stream);
                    }
                    matcher.release_lanes(&lanes);
                }
            }
        }
    }
}
