//! What JavaScript calls. Only this folder knows wasm-bindgen.
//!
//! Numbers arrive as `f64` and are checked here again: asked for an integer, wasm-bindgen would turn
//! NaN into 0 and 2³² + 8 into 8.

pub mod gpu;
pub mod plans;
pub mod search;
pub mod tasks;
pub mod walks;

use js_sys::{JsString, RangeError, Reflect};
use wasm_bindgen::JsValue;

use crate::board::{Board, MAX_COUNTED, MAX_SOLVED};

type Checked<T> = Result<T, RangeError>;

fn integer(value: f64, below: usize, what: &str) -> Checked<usize> {
    let integer = value as usize;
    if integer as f64 == value && integer < below {
        Ok(integer)
    } else {
        Err(RangeError::new(&joined(&[what, " is out of range"])))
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

/// A board that can be counted or listed, settled.
fn countable(encoded: &[f64]) -> Checked<Board> {
    let board = board(encoded, MAX_SOLVED)?.settled();
    let free = board.rows_left();
    if free <= MAX_COUNTED {
        return Ok(board);
    }
    let words = [
        "this board has ",
        &text(free),
        " rows left to fill; counting and listing take at most ",
        &text(MAX_COUNTED),
    ];
    Err(with_fields(RangeError::new(&joined(&words)), &[("code", "ERR_BOARD_TOO_LARGE")]))
}

/// For a number below 100. Rust's own formatting would add kilobytes to the download.
fn text(number: usize) -> String {
    let digit = |digit: usize| &"0123456789"[digit..=digit];
    joined(&[if number < 10 { "" } else { digit(number / 10) }, digit(number % 10)])
}

#[inline(never)]
fn joined(words: &[&str]) -> String {
    words.iter().fold(String::new(), |text, word| text + word)
}

/// JavaScript compares, so that no text has to be encoded for Rust.
#[inline(never)]
fn is(given: &JsString, name: &str) -> bool {
    **given == *JsString::from(name)
}

#[inline(never)]
fn with_fields<E: AsRef<JsValue>>(error: E, fields: &[(&str, &str)]) -> E {
    for &(name, value) in fields {
        // Setting a property of a new error cannot fail.
        let _ = Reflect::set(error.as_ref(), &name.into(), &value.into());
    }
    error
}
