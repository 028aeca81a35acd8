//! Counts, and the other long computations that run in units.

use js_sys::{Array, BigInt, JsString, RangeError};
use wasm_bindgen::prelude::*;

use super::plans::{kernel, plan_named, refusal};
use super::{Checked, countable, integer, is};
use crate::board::MAX_COUNTED;
use crate::jobs::count::Count;
use crate::jobs::symmetric::Symmetric;
use crate::jobs::{Job, SLICE, squares};
use crate::plan::{Extent, Plan};
use crate::work::Work;

/// The longest unit takes about this many times the mean.
const UNEVENNESS: f64 = 4.0;

fn big_integers(numbers: &[u128]) -> Array {
    numbers.iter().map(|&number| BigInt::from(number)).collect()
}

/// A [`Job`], with the totals of the units that it has finished.
#[wasm_bindgen]
pub struct Task {
    job: Box<dyn Job>,
    totals: Vec<u128>,
    /// Of a count's kernel, and of its plan.
    names: [&'static str; 2],
    extent: Extent,
}

#[wasm_bindgen]
impl Task {
    /// `plan` is a plan's name, "shards" for the plan that shards share, or "any". Given another
    /// task's [`method`](Self::method) and [`plan`](Self::plan), it takes the same decision.
    pub fn count(encoded: &[f64], method: &JsString, plan: &JsString) -> Result<Task, JsValue> {
        let (board, kernel) = (countable(encoded)?, kernel(method)?);
        let plan = if is(plan, "any") {
            None
        } else {
            Some(if is(plan, "shards") { Plan::for_shards(&board) } else { plan_named(plan)? })
        };
        let work = Work::decide(board.clone(), kernel, plan);
        Ok(Self::counting(work.map_err(|cause| refusal(cause, &board, kernel, plan))?))
    }

    /// The same units as a count by this plan, by a second route.
    pub fn recount(encoded: &[f64], plan: &JsString) -> Result<Task, JsValue> {
        let (board, plan) = (countable(encoded)?, plan_named(plan)?);
        let work = Work::second(board.clone(), plan);
        Ok(Self::counting(work.map_err(|cause| refusal(cause, &board, None, Some(plan)))?))
    }

    pub fn squares(encoded: &[f64]) -> Checked<Task> {
        Ok(Self::new(squares::job(countable(encoded)?)))
    }

    pub fn symmetric(n: f64) -> Checked<Task> {
        Ok(Self::new(Box::new(Symmetric::new(integer(n, MAX_COUNTED + 1, "n")?))))
    }

    pub(super) fn new(job: Box<dyn Job>) -> Self {
        Self {
            totals: vec![0; job.width()],
            extent: Extent::irregular(job.units()),
            job,
            names: ["auto", ""],
        }
    }

    fn counting(work: Work) -> Self {
        let (count, names) = (Count::new(&work), [work.kernel.name(), work.plan.name()]);
        Self { extent: count.counter.extent(), names, ..Self::new(Box::new(count)) }
    }

    pub fn units(&self) -> u32 {
        self.extent.units
    }

    /// The estimated time of all the units, on one thread.
    pub fn seconds(&self) -> f64 {
        self.job.seconds()
    }

    /// The estimated time of the longest unit.
    #[wasm_bindgen(js_name = unitSeconds)]
    pub fn unit_seconds(&self) -> f64 {
        self.seconds() * (UNEVENNESS / f64::from(self.units())).min(1.0)
    }

    /// The most memory that a thread's tables take.
    pub fn bytes(&self) -> usize {
        self.job.bytes()
    }

    /// The name of the kernel that counts.
    pub fn method(&self) -> JsString {
        self.names[0].into()
    }

    /// The name of a count's plan.
    pub fn plan(&self) -> JsString {
        self.names[1].into()
    }

    /// The unit after the last of shard `index` of `count`, from 1; 0 for shard 0.
    #[wasm_bindgen(js_name = shardEnd)]
    pub fn shard_end(&self, index: f64, count: f64, fundamental: bool) -> Checked<u32> {
        let count = integer(count - 1.0, 1 << 30, "the number of shards")? + 1;
        Ok(self.extent.shard_end(integer(index, count + 1, "the shard")? as u32, count as u32, fundamental))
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
