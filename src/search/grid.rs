//! What a position's queens leave to be filled.

use super::position::{Position, Square, per_line};

/// The empty rows and columns of a position, and the squares where their queens can go.
pub struct Grid {
    pub n: usize,
    /// The column of the queen in each row that has one.
    columns: Vec<u32>,
    /// A square in each row and each column that has no queen: a way to fill the board, were it not
    /// for the diagonals and the blocked squares.
    pub rooks: Vec<Square>,
    /// For each square in reading order, whether it is blocked or attacked.
    pub closed: Vec<bool>,
    /// For each line, its squares that are not closed.
    pub open: Vec<Vec<Square>>,
    /// The share of the empty rows' and columns' crossings that are open.
    pub density: f64,
}

impl Grid {
    /// The grid that the position's queens and some more leave. `None` where two of them clash, or one
    /// stands on a blocked square.
    pub fn new(position: &Position, more_queens: &[Square]) -> Option<Self> {
        let n = position.n;
        let (mut taken, mut columns) = (per_line(n), vec![0; n]);
        for &queen in position.queens.iter().chain(more_queens) {
            if position.blocked[queen.index(n)] || !queen.is_safe(n, &taken) {
                return None;
            }
            queen.take_lines(n, &mut taken);
            columns[usize::from(queen.row)] = queen.col.into();
        }
        let open = position.open_squares(&taken);
        let (mut rooks, mut closed, mut squares) = (Vec::new(), vec![true; n * n], 0);
        let mut empty_columns = (0..n).filter(|col| !taken[n + col]);
        for row in (0..n).filter(|&row| !taken[row]) {
            rooks.push(Square::new(row, empty_columns.next()?));
            open[row].iter().for_each(|square| closed[square.index(n)] = false);
            squares += open[row].len() as u32;
        }
        let density = f64::from(squares) / (rooks.len() * rooks.len()).max(1) as f64;
        Some(Self { n, columns, rooks, closed, open, density })
    }

    /// The number of queens still to place.
    pub fn size(&self) -> usize {
        self.rooks.len()
    }

    /// The column of each row's queen, once these are added.
    pub fn solution(&self, queens: &[Square]) -> Vec<u32> {
        let mut columns = self.columns.clone();
        queens.iter().for_each(|queen| columns[usize::from(queen.row)] = queen.col.into());
        columns
    }
}
