//! A board of any size, as it was given, and the lines that run through its squares.

use crate::board::Board;

/// The largest board that can be searched.
pub const MAX_SEARCHED: usize = 1000;

/// Where each family's line numbers start, and where the last ends, in multiples of n. The families are
/// the rows, the columns, and the diagonals that rise and fall to the right.
pub const FAMILIES: [usize; 5] = [0, 1, 2, 4, 6];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub row: u16,
    pub col: u16,
}

impl Square {
    pub fn new(row: usize, col: usize) -> Self {
        Self { row: row as u16, col: col as u16 }
    }

    /// The square's line in each of the [`FAMILIES`]. Two queens attack each other if they share one.
    pub fn lines(self, n: usize) -> [usize; 4] {
        let (row, col) = (usize::from(self.row), usize::from(self.col));
        [row, n + col, 2 * n + row + col, 5 * n + row - col]
    }

    /// Whether none of the square's lines is taken.
    pub fn is_safe(self, n: usize, taken: &[bool]) -> bool {
        let [row, col, rising, falling] = self.lines(n);
        !(taken[row] | taken[col] | taken[rising] | taken[falling])
    }

    /// Marks the square's four lines as taken.
    pub fn take_lines(self, n: usize, taken: &mut [bool]) {
        for line in self.lines(n) {
            taken[line] = true;
        }
    }

    /// The square's place in reading order.
    pub fn index(self, n: usize) -> usize {
        usize::from(self.row) * n + usize::from(self.col)
    }
}

/// A table with an entry for each line.
pub fn per_line<T: Clone + Default>(n: usize) -> Vec<T> {
    vec![T::default(); FAMILIES[4] * n]
}

/// A board as it was given: its queens may clash, or stand on blocked squares.
#[derive(Clone, Debug)]
pub struct Position {
    pub n: usize,
    /// The queens, each listed once.
    pub queens: Vec<Square>,
    /// Whether each square is blocked, in reading order.
    pub blocked: Vec<bool>,
}

impl Position {
    pub fn empty(n: usize) -> Self {
        assert!(n <= MAX_SEARCHED);
        Self { n, queens: Vec::new(), blocked: vec![false; n * n] }
    }

    /// For each line, its squares that are neither blocked nor on a taken line.
    pub fn open_squares(&self, taken: &[bool]) -> Vec<Vec<Square>> {
        let n = self.n;
        let mut open: Vec<Vec<Square>> = per_line(n);
        for row in (0..n).filter(|&row| !taken[row]) {
            for square in (0..n).map(|col| Square::new(row, col)) {
                if !self.blocked[square.index(n)] && square.is_safe(n, taken) {
                    for line in square.lines(n) {
                        open[line].push(square);
                    }
                }
            }
        }
        open
    }

    /// The same board as masks, for a size of up to 64.
    pub fn board(&self) -> Board {
        let n = self.n;
        let mut board = Board::empty(n);
        self.queens.iter().for_each(|queen| board.place((queen.row.into(), queen.col.into())));
        (0..n * n).filter(|&i| self.blocked[i]).for_each(|i| board.block((i / n, i % n)));
        board
    }
}
