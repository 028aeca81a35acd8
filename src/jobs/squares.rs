//! Counts, for each square, the solutions that have a queen on it.
//!
//! A board with few solutions is listed once, and its queens [tallied](Tally). Otherwise each
//! square is [a count of its own](PerSquare), with a queen placed there.

use super::Job;
use super::count::{Count, Method};
use crate::board::{Board, Square};
use crate::estimate::backtrack_seconds;
use crate::plan::first_rows::{FirstRows, Prefix};
use crate::symmetry::Symmetry;
use crate::walk::{Outcome, Walk};

/// The job that suits a board. Its last total counts the solutions, and its answer has a number
/// for each square, in reading order.
pub fn job(board: Board) -> Box<dyn Job> {
    let board = board.settled();
    let tally = Tally {
        n: board.n(),
        plan: FirstRows::new(&board),
        seconds: 1.3 * backtrack_seconds(&board),
        begun: None,
    };
    if tally.seconds < 1e-3 {
        return Box::new(tally);
    }
    let per_square = PerSquare::new(board);
    if tally.seconds < per_square.seconds { Box::new(tally) } else { Box::new(per_square) }
}

pub struct Tally {
    n: usize,
    plan: FirstRows,
    seconds: f64,
    /// The unit in progress, with its tallies so far.
    begun: Option<(u32, Walk, Vec<u128>)>,
}

impl Job for Tally {
    fn units(&self) -> u32 {
        self.plan.units()
    }

    fn width(&self) -> usize {
        self.n * self.n + 1
    }

    fn seconds(&self) -> f64 {
        self.seconds
    }

    fn work(&mut self, unit: u32, totals: &mut [u128], budget: &mut i64) -> Option<u32> {
        let n = self.n;
        let (rows, weight) = match self.plan.prefix(unit) {
            Prefix::Clash { next } => return Some(next),
            Prefix::Open { rows, weight } => (rows, weight),
        };
        self.begun.take_if(|begun| begun.0 != unit);
        let (_, walk, tallies) = self.begun.get_or_insert_with(|| (unit, Walk::new(&rows), Vec::new()));
        loop {
            match walk.advance(budget) {
                Outcome::Found => tallies.resize(n * n + 1, 0),
                Outcome::Paused => return None,
                Outcome::Exhausted => break,
            }
            tallies[n * n] += u128::from(weight);
            for (row, col) in walk.queens().map(usize::from).enumerate() {
                tallies[row * n + col] += 1;
                // A solution of weight 2 also stands for its mirror image.
                tallies[row * n + n - 1 - col] += u128::from(weight - 1);
            }
        }
        totals.iter_mut().zip(tallies).for_each(|(total, tally)| *total += *tally);
        self.begun = None;
        Some(unit + 1)
    }

    fn answer(&self, mut totals: Vec<u128>) -> Vec<u128> {
        totals.pop();
        totals
    }
}

/// The units into which each count of [`PerSquare`] is divided.
const PARTS: u32 = 1 << 12;

/// Squares that a symmetry of the board maps onto each other share one count. And since every row
/// sums to the board's total, one count in each row comes by subtraction.
pub struct PerSquare {
    board: Board,
    /// For each square in reading order, the first square of its class.
    leaders: Vec<usize>,
    /// The leaders to count. The count of the whole board follows theirs.
    counted: Vec<usize>,
    seconds: f64,
    /// The count in progress, with its index.
    count: Option<(usize, Count)>,
    /// The unit in progress, with the count's next unit and the subtotal so far.
    begun: Option<(u32, u32, u128)>,
}

impl PerSquare {
    /// The job for a settled board.
    pub fn new(board: Board) -> Self {
        let n = board.n();
        let symmetries: Vec<Symmetry> =
            Symmetry::all().filter(|symmetry| symmetry.preserves(&board)).collect();
        let index = |(row, col): Square| row * n + col;
        let leader =
            |i: usize| symmetries.iter().map(|s| index(s.square(n, (i / n, i % n)))).fold(i, usize::min);
        let leaders: Vec<usize> = (0..n * n).map(leader).collect();

        let mut counted: Vec<usize> = Vec::new();
        let mut subtracted_row = None;
        for square in board.squares().filter(|&square| leaders[index(square)] == index(square)) {
            if subtracted_row.replace(square.0) == Some(square.0) {
                counted.push(index(square));
            }
        }
        let mut job = Self { board, leaders, counted, seconds: 0.0, count: None, begun: None };
        let seconds = |index: usize| Method::Auto.resolve(&job.board_of(index)).1;
        let counts = job.counted.len();
        job.seconds = seconds(counts) + (seconds(counts / 3) + seconds(counts * 2 / 3)) * counts as f64 / 2.0;
        job
    }

    fn board_of(&self, index: usize) -> Board {
        let n = self.board.n();
        self.counted.get(index).map_or_else(|| self.board.clone(), |i| self.board.with_queen((i / n, i % n)))
    }
}

impl Job for PerSquare {
    fn units(&self) -> u32 {
        self.width() as u32 * PARTS
    }

    fn width(&self) -> usize {
        self.counted.len() + 1
    }

    fn seconds(&self) -> f64 {
        self.seconds
    }

    fn work(&mut self, unit: u32, totals: &mut [u128], budget: &mut i64) -> Option<u32> {
        let index = (unit / PARTS) as usize;
        self.count.take_if(|count| count.0 != index);
        if self.count.is_none() {
            self.count = Some((index, Count::automatic(self.board_of(index))));
            *budget -= 50_000;
        }
        let (_, count) = self.count.as_mut()?;
        let units = u64::from(count.units());
        let start_of = |part: u32| (units * u64::from(part) / u64::from(PARTS)) as u32;
        let (start, end) = (start_of(unit % PARTS), start_of(unit % PARTS + 1));

        let (_, mut next, subtotal) =
            self.begun.take().filter(|begun| begun.0 == unit).unwrap_or((unit, start, 0));
        let mut subtotal = [subtotal];
        next = count.advance(next, end, &mut subtotal, budget);
        if next < end {
            self.begun = Some((unit, next, subtotal[0]));
            return None;
        }
        totals[index] += subtotal[0];
        Some(unit + 1)
    }

    fn answer(&self, totals: Vec<u128>) -> Vec<u128> {
        let n = self.board.n();
        let mut by_leader = vec![0; n * n];
        self.counted.iter().zip(&totals).for_each(|(&leader, &total)| by_leader[leader] = total);
        for (row, leaders) in self.leaders.chunks(n.max(1)).enumerate() {
            let leads = |&col: &usize| self.board.allows((row, col)) && leaders[col] == row * n + col;
            if let Some(subtracted) = (0..n).find(leads).map(|col| row * n + col) {
                let others: u128 = leaders.iter().map(|&leader| by_leader[leader]).sum();
                let copies = leaders.iter().filter(|&&leader| leader == subtracted).count();
                by_leader[subtracted] = (totals[self.counted.len()] - others) / copies as u128;
            }
        }
        self.leaders.iter().map(|&leader| by_leader[leader]).collect()
    }
}
