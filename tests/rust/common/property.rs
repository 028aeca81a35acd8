//! Runs proptest from a fixed seed, and without files, so that every run tries the same cases.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

fn runner(cases: u32) -> TestRunner {
    let seeded = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Default::default()
    };
    TestRunner::new(seeded)
}

/// Tests a property on so many values, and panics with the simplest one that fails.
///
/// The property may keep counts, so that a test can assert afterwards that it met every kind of case.
/// It should fail with `prop_assert!`: WebAssembly cannot catch a panic, and so would not simplify the value.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, values: S, property: impl FnMut(S::Value) -> TestCaseResult) {
    let property = RefCell::new(property);
    if let Err(failure) = runner(cases).run(&values, |value| property.borrow_mut()(value)) {
        panic!("{failure}");
    }
}

/// One value, always the same, for a test that needs an example rather than a property.
pub fn example<S: Strategy>(values: S) -> S::Value {
    values.new_tree(&mut runner(1)).unwrap().current()
}
