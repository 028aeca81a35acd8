//! What JavaScript calls. Only this file knows wasm-bindgen.
//!
//! Numbers arrive as `f64` and are checked here again: asked for an integer, wasm-bindgen would turn
//! NaN into 0 and 2³² + 8 into 8.

use js_sys::{Array, BigInt, RangeError};
use wasm_bindgen::prelude::*;

use crate::board::{Board, MAX_COUNTED, MAX_SOLVED};
use crate::jobs::count::{Count, Method, Unfit};
use crate::jobs::symmetric::Symmetric;
use crate::jobs::{Job, SLICE, squares};
use crate::plan::Plan;
use crate::plan::column_sets::MAX_FREE_ROWS;
use crate::solve::Solver;
use crate::walk::{Outcome, Walk};
use crate::{solutions, trace};

type Checked<T> = Result<T, RangeError>;

fn integer(value: f64, below: usize, what: &str) -> Checked<usize> {
    let integer = value as usize;
    if integer as f64 == value && integer < below {
        Ok(integer)
    } else {
        Err(RangeError::new(&[what, " is out of range"].concat()))
    }
}

/// A board comes as n, then a row, a column and 1 for each queen, or 0 for each blocked square.
fn board(encoded: &[f64], max_n: usize) -> Checked<Board> {
    let n = integer(encoded.first().copied().unwrap_or(f64::NAN), max_n + 1, "n")?;
    let (squares, []) = encoded[1..].as_chunks() else {
        return Err(RangeError::new("a square is incomplete"));
    };
    let mut board = Board::empty(n);
    for &[row, col, kind] in squares {
        let square = (integer(row, n, "a row")?, integer(col, n, "a column")?);
        if integer(kind, 2, "a square's kind")? == 1 { board.place(square) } else { board.block(square) }
    }
    Ok(board)
}

fn method(name: &str) -> Checked<Method> {
    match name {
        "auto" => Ok(Method::Auto),
        "backtrack" => Ok(Method::Backtrack),
        "join" => Ok(Method::Join),
        _ => Err(RangeError::new("unknown method")),
    }
}

fn refusal(unfit: Unfit) -> RangeError {
    let text =
        |number: usize| BigInt::from(number as u64).to_string(10).map(String::from).unwrap_or_default();
    let cause = match unfit {
        Unfit::TooManyRows(rows) => {
            let (rows, most) = (text(rows), text(MAX_FREE_ROWS));
            [
                "it has ",
                &rows,
                " rows left to fill, and above ",
                &most,
                " the tables outgrow a worker's 512 MB",
            ]
            .concat()
        }
        Unfit::SeamTooLong => "its free rows are too far apart".into(),
    };
    RangeError::new(
        &["method \"join\" cannot count this board: ", &cause, "; use \"auto\" or \"backtrack\""].concat(),
    )
}

fn big_integers(numbers: &[u128]) -> Array {
    numbers.iter().map(|&number| BigInt::from(number)).collect()
}

/// The estimated seconds of a count on one thread.
#[wasm_bindgen(js_name = estimateSeconds)]
pub fn estimate_seconds(encoded: &[f64], method_name: &str) -> Checked<f64> {
    Ok(method(method_name)?.resolve(&board(encoded, MAX_COUNTED)?.settled()).1)
}

/// A [`Job`], with the totals of the units that it has finished.
#[wasm_bindgen]
pub struct Task {
    job: Box<dyn Job>,
    totals: Vec<u128>,
    plan: Option<Plan>,
    irregular: u32,
}

#[wasm_bindgen]
impl Task {
    /// `plan` is a plan's name, "shards" for the plan that shards share, or "any".
    pub fn count(encoded: &[f64], method_name: &str, plan: &str) -> Checked<Task> {
        let board = board(encoded, MAX_COUNTED)?.settled();
        let plan = match plan {
            "any" => None,
            "shards" => Some(Plan::for_shards(&board)),
            name => Some(Plan::named(name).ok_or_else(|| RangeError::new("unknown plan"))?),
        };
        let count = Count::new(board, method(method_name)?, plan).map_err(refusal)?;
        Ok(Self {
            plan: Some(count.plan()),
            irregular: count.irregular_units(),
            ..Self::new(Box::new(count))
        })
    }

    pub fn squares(encoded: &[f64]) -> Checked<Task> {
        Ok(Self::new(squares::job(board(encoded, MAX_COUNTED)?)))
    }

    pub fn symmetric(n: f64) -> Checked<Task> {
        Ok(Self::new(Box::new(Symmetric::new(integer(n, MAX_COUNTED + 1, "n")?))))
    }

    fn new(job: Box<dyn Job>) -> Self {
        Self { totals: vec![0; job.width()], job, plan: None, irregular: 0 }
    }

    pub fn units(&self) -> u32 {
        self.job.units()
    }

    /// The estimated time of all the units, on one thread.
    pub fn seconds(&self) -> f64 {
        self.job.seconds()
    }

    /// The name of a count's plan.
    pub fn plan(&self) -> String {
        self.plan.map_or("", Plan::name).into()
    }

    /// All but this many leading units of a count have subtotals that divide by eight.
    #[wasm_bindgen(js_name = irregularUnits)]
    pub fn irregular_units(&self) -> u32 {
        self.irregular
    }

    /// Works on the units from `from` up to `to` for about a millisecond, or for one unit of the
    /// join, and returns the first unit that is not finished.
    pub fn advance(&mut self, from: f64, to: f64) -> Checked<u32> {
        let to = integer(to, self.units() as usize + 1, "the last unit")?;
        let from = integer(from, to + 1, "the first unit")?;
        Ok(self.job.advance(from as u32, to as u32, &mut self.totals, &mut { SLICE }))
    }

    /// The totals of the units finished since the last call.
    #[wasm_bindgen(js_name = takeTotals, unchecked_return_type = "bigint[]")]
    pub fn take_totals(&mut self) -> Array {
        let totals = big_integers(&self.totals);
        self.totals.fill(0);
        totals
    }

    /// The job's answer, given the totals of all its units.
    #[wasm_bindgen(unchecked_return_type = "bigint[]")]
    pub fn answer(
        &self,
        #[wasm_bindgen(unchecked_param_type = "bigint[]")] totals: &Array,
    ) -> Checked<Array> {
        let totals: Vec<u128> = totals.iter().filter_map(|total| total.try_into().ok()).collect();
        if totals.len() != self.totals.len() {
            return Err(RangeError::new("these are not the task's totals"));
        }
        Ok(big_integers(&self.job.answer(totals)))
    }
}

/// A search for any one solution.
#[wasm_bindgen]
pub struct Search(Solver);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(encoded: &[f64]) -> Checked<Search> {
        Ok(Self(Solver::new(&board(encoded, MAX_SOLVED)?)))
    }

    /// Searches for about a millisecond. Returns whether there is a solution, once that is known.
    pub fn advance(&mut self) -> Option<bool> {
        let outcome = self.0.advance(4000);
        (outcome != Outcome::Paused).then_some(outcome == Outcome::Found)
    }

    pub fn solution(&self) -> Vec<u8> {
        self.0.solution()
    }
}

fn walk(state: &mut [u32]) -> Checked<&mut Walk> {
    bytemuck::try_from_bytes_mut(bytemuck::cast_slice_mut(state))
        .map_err(|_| RangeError::new("not the state of a walk"))
}

fn state(walk: Walk) -> Vec<u32> {
    bytemuck::cast_slice(&[walk]).to_vec()
}

/// The state to pass to [`next_solutions`]. With `fundamental`, the board must be empty.
#[wasm_bindgen(js_name = startSolutions)]
pub fn start_solutions(encoded: &[f64], fundamental: bool) -> Checked<Vec<u32>> {
    Ok(state(solutions::start(board(encoded, MAX_COUNTED)?, fundamental)))
}

/// A batch: 1 if more may follow, or else 0; how many solutions it has, up to `most`; their columns.
#[wasm_bindgen(js_name = nextSolutions)]
pub fn next_solutions(state: &mut [u32], fundamental: bool, most: u8) -> Checked<Vec<u8>> {
    let mut batch = vec![0, 0];
    let more = solutions::next_batch(walk(state)?, fundamental, most.into(), |queens| {
        batch[1] += 1;
        batch.extend_from_slice(queens);
    });
    batch[0] = more.into();
    Ok(batch)
}

/// The state to pass to [`next_steps`].
#[wasm_bindgen(js_name = startTrace)]
pub fn start_trace(encoded: &[f64]) -> Checked<Vec<u32>> {
    Ok(state(Walk::new(&board(encoded, MAX_COUNTED)?.narrow_rows())))
}

/// Up to `most` steps, each as kind, row, h, r, l, pos and p. Fewer mean that the search is over.
#[wasm_bindgen(js_name = nextSteps)]
pub fn next_steps(state: &mut [u32], most: u8) -> Checked<Vec<u32>> {
    let walk = walk(state)?;
    let mut batch = Vec::new();
    for trace::Step { kind, row, frame } in std::iter::from_fn(|| trace::step(walk)).take(most.into()) {
        batch.extend_from_slice(&[kind as u32, row as u32, frame.h, frame.r, frame.l, frame.pos, frame.p]);
    }
    Ok(batch)
}
