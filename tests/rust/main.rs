//! The Rust tests. They are one program, since each program would compile proptest's generic code again.

mod api;
mod colour_plans;
mod colours;
mod common;
mod counts;
#[cfg(target_arch = "wasm32")]
mod exports;
mod fewest_first;
mod join;
mod plans;
mod search_grids;
mod searches;
