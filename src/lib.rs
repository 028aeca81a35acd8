//! Counts, lists and completes N-Queens boards.
//!
//! Start with [`backtrack`], the textbook method, then [`colours`], the fastest. A [`plan`] divides
//! a count into units, [`kernels`] count them, [`work`] picks one of each, [`jobs`] go through units a
//! slice at a time, and [`exports`] hands all of it to JavaScript.

pub mod backtrack;
pub mod bits;
pub mod board;
pub mod colours;
pub mod exports;
pub mod jobs;
pub mod join;
pub mod kernels;
pub mod pause;
pub mod plan;
pub mod search;
pub mod solutions;
pub mod survey;
pub mod symmetry;
pub mod trace;
pub mod vectors;
pub mod walk;
pub mod work;

/// Smaller than the default allocator, and so quicker to download and for V8 to optimize.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
