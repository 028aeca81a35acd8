//! Every method, against published counts and the oracle.

mod common;

use common::{answer, board, count, known, oracle, peaceful, small};
use fastrand::Rng;
use nqueens_wasm::backtrack;
use nqueens_wasm::board::Board;
use nqueens_wasm::jobs::symmetric::Symmetric;
use nqueens_wasm::kernels::{self, Cost, Counter, KERNELS, Kernel};
use nqueens_wasm::plan::{Plan, Unfit};
use nqueens_wasm::work::{Refusal, Work};
use wasm_bindgen_test::wasm_bindgen_test;

const METHODS: [&str; 4] = ["backtrack", "join", "colours", "auto"];

#[wasm_bindgen_test(unsupported = test)]
fn empty_boards_have_the_published_counts() {
    for n in 0..=17 {
        assert_eq!(count(Board::empty(n), "join"), known(n).all, "join, n = {n}");
        assert_eq!(count(Board::empty(n), "colours"), known(n).all, "colours, n = {n}");
    }
    for n in 0..=14 {
        assert_eq!(count(Board::empty(n), "backtrack"), known(n).all, "backtrack, n = {n}");
    }
    for n in 0..=12 {
        assert_eq!(
            u128::from(backtrack::count(Board::empty(n).rows(), 0, 0, 0)),
            known(n).all,
            "textbook, n = {n}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn symmetric_solutions_have_the_published_counts() {
    for n in 0..=20 {
        assert_eq!(answer(&mut Symmetric::new(n)), [known(n).half_turn, known(n).quarter_turn], "n = {n}");
    }
}

/// Checks every method on so many boards, and returns how many had a solution.
fn agree_with_oracle(boards: usize, mut make: impl FnMut() -> oracle::Problem) -> usize {
    let solvable = (0..boards).filter(|_| {
        let problem = make();
        let expected = oracle::count(&problem);
        for method in METHODS {
            assert_eq!(count(board(&problem), method), expected, "{method:?} on {problem:?}");
        }
        expected > 0
    });
    solvable.count()
}

#[wasm_bindgen_test(unsupported = test)]
fn small_random_boards_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(1);
    assert!(agree_with_oracle(600, || small(&mut rng)) > 150);
}

#[wasm_bindgen_test(unsupported = test)]
fn large_boards_with_many_queens_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(2);
    for n in 19..=32 {
        let solvable = agree_with_oracle(8, || {
            let free = rng.usize(11..=14);
            peaceful(&mut rng, n, n - free, 0.01)
        });
        assert!(solvable > 0, "n = {n}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn boards_with_long_lists_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(3);
    assert_eq!(agree_with_oracle(2, || peaceful(&mut rng, 13, 0, 0.02)), 2);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_join_says_when_it_cannot_fit_and_auto_backtracks() {
    assert_eq!(
        Work::decide(Board::empty(25), common::kernel("join"), None).err(),
        Some(Refusal::Method(Unfit::TooManyRows { most: 24 }))
    );
    assert_eq!(Work::automatic(Board::empty(29)).kernel.name(), "backtrack");
    // These have the longest seams of the empty boards.
    for n in [23, 24] {
        assert!(Work::decide(Board::empty(n), common::kernel("join"), None).is_ok());
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn boards_too_wide_for_the_vector_kernels_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(4);
    for n in [33, 40, 63, 64] {
        // A staircase of knight's moves solves a board whose size has no factor 2 or 3.
        let solved = (n..).find(|m: &usize| !m.is_multiple_of(2) && !m.is_multiple_of(3)).unwrap();
        let mut queens: Vec<_> =
            (0..n).map(|row| (row, 2 * row % solved)).filter(|queen| queen.1 < n).collect();
        rng.shuffle(&mut queens);
        queens.truncate(n - 12);
        let problem = oracle::Problem { n, queens, blocked: Vec::new() };
        assert_eq!(count(board(&problem), "auto"), oracle::count(&problem), "{problem:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_self_check_passes_the_kernels_and_fails_one_that_miscounts() {
    /// Counts the board with a corner blocked.
    struct Faulty;
    impl Kernel for Faulty {
        fn name(&self) -> &'static str {
            "faulty"
        }
        fn plans(&self) -> &'static [Plan] {
            &[Plan::FirstRows]
        }
        fn least_seconds(&self) -> f64 {
            0.0
        }
        fn cost(&self, _: &Board, _: Plan) -> Result<Cost, Unfit> {
            Ok(Cost { seconds: 0.0, bytes: 0 })
        }
        fn open(&self, board: &Board, plan: Plan) -> Box<dyn Counter> {
            let mut board = board.clone();
            board.block((0, 0));
            KERNELS[0].open(&board, plan)
        }
        fn passes_self_check(&self) -> bool {
            kernels::self_check::agrees(self, 8)
        }
    }
    assert!(KERNELS.iter().all(|kernel| kernel.passes_self_check()));
    assert_eq!(Work::decide(Board::empty(12), Some(&Faulty), None).err(), Some(Refusal::SelfCheck));
}
