//! The board of the crate's public functions. It checks what it is given, and can be drawn.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::error::Error;
use crate::search::position::{MAX_SEARCHED, Position, Square};

/// A square board, with any queens already placed and any squares blocked.
///
/// Rows and columns count from 0, and row 0 is the top. Queens that attack each other, or stand on a
/// blocked square, make a valid board with no solutions.
///
/// As text, a board is a line for each row, with `.` for an open square, `Q` for a queen and `#` for a
/// blocked square. A queen on a blocked square is `!`. Spaces and blank lines are ignored.
///
/// ```
/// use nqueens_wasm::Board;
///
/// let mut board = Board::new(4)?;
/// board.place(0, 1)?;
/// board.block(2, 3)?;
/// assert_eq!(board, ". Q . .
///                    . . . .
///                    . . . #
///                    . . . .".parse()?);
/// assert!(board.place(4, 0).is_err());
/// # Ok::<(), nqueens_wasm::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    n: usize,
    /// The squares in reading order.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cell {
    has_queen: bool,
    is_blocked: bool,
}

impl Cell {
    fn from_symbol(symbol: char) -> Option<Self> {
        let cell = Self { has_queen: matches!(symbol, 'Q' | '!'), is_blocked: matches!(symbol, '#' | '!') };
        (cell.symbol() == symbol).then_some(cell)
    }

    fn symbol(self) -> char {
        match (self.has_queen, self.is_blocked) {
            (false, false) => '.',
            (true, false) => 'Q',
            (false, true) => '#',
            (true, true) => '!',
        }
    }
}

impl Board {
    /// The empty `n` × `n` board.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] above n = 1000.
    pub fn new(n: usize) -> Result<Self, Error> {
        if n > MAX_SEARCHED {
            return Err(Error::TooLarge { n, most: MAX_SEARCHED });
        }
        Ok(Self { n, cells: vec![Cell::default(); n * n] })
    }

    /// The board with a queen in each row, in these columns. This is how to draw a solution.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new) and [`place`](Self::place).
    pub fn from_solution(columns: &[usize]) -> Result<Self, Error> {
        let mut board = Self::new(columns.len())?;
        for (row, &col) in columns.iter().enumerate() {
            board.place(row, col)?;
        }
        Ok(board)
    }

    /// The number of rows, which is also that of columns.
    pub fn n(&self) -> usize {
        self.n
    }

    /// Puts a queen on a square.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] where there is no such square.
    pub fn place(&mut self, row: usize, col: usize) -> Result<(), Error> {
        self.cell(row, col).map(|cell| cell.has_queen = true)
    }

    /// Forbids a square to every queen.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] where there is no such square.
    pub fn block(&mut self, row: usize, col: usize) -> Result<(), Error> {
        self.cell(row, col).map(|cell| cell.is_blocked = true)
    }

    fn cell(&mut self, row: usize, col: usize) -> Result<&mut Cell, Error> {
        let n = self.n;
        if row < n && col < n {
            Ok(&mut self.cells[row * n + col])
        } else {
            Err(Error::OffBoard { row, col, n })
        }
    }

    pub(super) fn position(&self) -> Position {
        let n = self.n;
        let queens = (0..n * n).filter(|&i| self.cells[i].has_queen).map(|i| Square::new(i / n, i % n));
        Position {
            n,
            queens: queens.collect(),
            blocked: self.cells.iter().map(|cell| cell.is_blocked).collect(),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let mut board = Self::new(lines.len())?;
        let n = board.n;
        for (row, line) in lines.into_iter().enumerate() {
            let symbols = line.chars().filter(|symbol| !symbol.is_whitespace());
            let cells: Vec<Cell> = symbols
                .map(|symbol| Cell::from_symbol(symbol).ok_or(Error::UnknownSymbol { row, symbol }))
                .collect::<Result<_, _>>()?;
            if cells.len() != n {
                return Err(Error::NotSquare { row, length: cells.len(), n });
            }
            board.cells[row * n..][..n].copy_from_slice(&cells);
        }
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (i, cell) in self.cells.iter().enumerate() {
            if i > 0 {
                f.write_char(if i.is_multiple_of(self.n) { '\n' } else { ' ' })?;
            }
            f.write_char(cell.symbol())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Board {{\n{self}\n}}")
    }
}
