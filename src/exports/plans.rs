//! What JavaScript asks about methods and plans without starting a count.

use js_sys::{Array, BigInt, Error, JsString, RangeError};
use wasm_bindgen::prelude::*;

use super::{Checked, countable, integer, is, joined, text, with_fields};
use crate::board::{Board, MAX_COUNTED};
use crate::kernels::{KERNELS, Kernel};
use crate::plan::{Plan, Unfit};
use crate::symmetry;
use crate::work::{Refusal, Work};

/// `None` for "auto".
pub(super) fn kernel(method: &JsString) -> Checked<Option<&'static dyn Kernel>> {
    let kernel = KERNELS.iter().copied().find(|kernel| is(method, kernel.name()));
    if kernel.is_some() || is(method, "auto") { Ok(kernel) } else { Err(RangeError::new("unknown method")) }
}

pub(super) fn plan_named(name: &JsString) -> Checked<Plan> {
    Plan::ALL.into_iter().find(|plan| is(name, plan.name())).ok_or_else(|| RangeError::new("unknown plan"))
}

pub(super) fn refusal(
    refusal: Refusal,
    board: &Board,
    kernel: Option<&dyn Kernel>,
    plan: Option<Plan>,
) -> JsValue {
    let method = kernel.map_or("auto", Kernel::name);
    let (unfit, code, option, name, remedy) = match refusal {
        Refusal::Method(unfit) => {
            (unfit, "ERR_METHOD_UNFIT", "method", method, "; use \"auto\" or \"backtrack\"")
        }
        Refusal::Plan(unfit) => (unfit, "ERR_PLAN_UNFIT", "plan", plan.map_or("", Plan::name), ""),
        Refusal::SelfCheck => {
            let words = ["method \"", method, "\" miscounts a small board on this engine; use \"auto\""];
            let fields = [("code", "ERR_SELF_CHECK"), ("option", "method")];
            return with_fields(JsValue::from(Error::new(&joined(&words))), &fields);
        }
    };
    let cause = match unfit {
        Unfit::TooWide => joined(&["n is above ", &text(MAX_COUNTED)]),
        Unfit::TooManyRows { most } => joined(&[
            "it has ",
            &text(board.rows_left()),
            " rows left to fill, and above ",
            &text(most),
            " the tables outgrow a worker's 512 MB",
        ]),
        Unfit::SeamTooLong => joined(&["its free rows are too far apart"]),
    };
    let message = joined(&[option, " \"", name, "\" cannot count this board: ", &cause, remedy]);
    with_fields(JsValue::from(RangeError::new(&message)), &[("code", code), ("option", option)])
}

/// A board that has this plan, settled.
pub(super) fn fitting(encoded: &[f64], plan: Plan) -> Result<Board, JsValue> {
    let board = countable(encoded)?;
    plan.fit(&board).map_err(|unfit| refusal(Refusal::Plan(unfit), &board, None, Some(plan)))?;
    Ok(board)
}

#[wasm_bindgen(js_name = planNames, unchecked_return_type = "string[]")]
pub fn plan_names() -> Array {
    Plan::ALL.iter().map(|plan| JsString::from(plan.name())).collect()
}

#[wasm_bindgen(js_name = planUnits)]
pub fn plan_units(encoded: &[f64], plan: &JsString) -> Result<u32, JsValue> {
    let plan = plan_named(plan)?;
    Ok(plan.extent(&fitting(encoded, plan)?).units)
}

/// The estimated seconds of a count on one thread; infinite where the method cannot count the board.
#[wasm_bindgen(js_name = estimateSeconds)]
pub fn estimate_seconds(encoded: &[f64], method: &JsString) -> Checked<f64> {
    let work = Work::decide(countable(encoded)?, kernel(method)?, None);
    Ok(work.map_or(f64::INFINITY, |work| work.cost.seconds))
}

/// The symmetry classes of an empty board; undefined where the three counts contradict each other.
#[wasm_bindgen]
pub fn classes(n: f64, all: BigInt, half_turn: BigInt, quarter_turn: BigInt) -> Checked<Option<BigInt>> {
    let count = |count: BigInt| {
        let count = u128::try_from(count).ok().filter(|&count| count < 1 << 120);
        count.ok_or_else(|| RangeError::new("a count is out of range"))
    };
    let n = integer(n, MAX_COUNTED + 1, "n")?;
    Ok(symmetry::classes(n, count(all)?, count(half_turn)?, count(quarter_turn)?).map(BigInt::from))
}
