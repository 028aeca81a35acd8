//! Units: the methods agree on each, and a released plan never changes.

mod common;

use common::{answer, board, fingerprint, known, oracle, peaceful, run, small};
use fastrand::Rng;
use nqueens_wasm::board::Board;
use nqueens_wasm::jobs::Job;
use nqueens_wasm::jobs::count::Count;
use nqueens_wasm::plan::Plan;
use nqueens_wasm::plan::column_sets::ColumnSets;
use nqueens_wasm::plan::first_rows::{FirstRows, Prefix};
use nqueens_wasm::work::Work;
use wasm_bindgen_test::wasm_bindgen_test;

fn job(board: &Board, method: &str, plan: Plan) -> Count {
    Count::new(&Work::decide(board.clone(), common::kernel(method), Some(plan)).unwrap())
}

#[wasm_bindgen_test(unsupported = test)]
fn the_backtracker_audits_the_joins_units() {
    for (n, step) in
        [(8, 1), (9, 1), (10, 1), (11, 1), (12, 1), (13, 1), (14, 7), (15, 61), (16, 199), (17, 1999)]
    {
        let board = Board::empty(n);
        let (mut join, mut audit) =
            (job(&board, "join", Plan::ColumnSets), job(&board, "backtrack", Plan::ColumnSets));
        for unit in (0..join.units()).step_by(step) {
            let subtotal = run(&mut join, unit, unit + 1)[0];
            assert_eq!(subtotal, run(&mut audit, unit, unit + 1)[0], "n = {n}, unit {unit}");
            assert!(
                unit < join.counter.extent().irregular || subtotal.is_multiple_of(8),
                "n = {n}, unit {unit}"
            );
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn ranges_in_any_order_sum_to_the_whole() {
    let mut rng = Rng::with_seed(6);
    for round in 0..150 {
        let problem = if round < 13 { peaceful(&mut rng, round, 0, 0.0) } else { small(&mut rng) };
        let expected = oracle::count(&problem);
        for (method, plan) in [
            ("join", Plan::ColumnSets),
            ("colours", Plan::Colours),
            ("backtrack", Plan::ColumnSets),
            ("backtrack", Plan::Colours),
            ("backtrack", Plan::FirstRows),
        ] {
            let mut job = job(&board(&problem), method, plan);
            let mut cuts: Vec<u32> =
                (0..5).map(|_| rng.u32(..=job.units())).chain([0, job.units()]).collect();
            cuts.sort_unstable();
            let mut ranges: Vec<_> = cuts.windows(2).collect();
            rng.shuffle(&mut ranges);
            let total: u128 = ranges.iter().map(|range| run(&mut job, range[0], range[1])[0]).sum();
            assert_eq!(total, expected, "{method:?}, {plan:?}, {problem:?}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_unit_left_half_done_adds_nothing() {
    let mut rng = Rng::with_seed(7);
    for (method, plan) in
        [("backtrack", Plan::FirstRows), ("backtrack", Plan::ColumnSets), ("colours", Plan::Colours)]
    {
        let mut job = job(&Board::empty(12), method, plan);
        let (mut total, mut next) = ([0], 0);
        while next < job.units() {
            next = job.advance(next, job.units(), &mut total, &mut rng.i64(1..3000));
            if rng.u8(..10) == 0 {
                let other = rng.u32(..job.units());
                job.advance(other, other + 1, &mut [0], &mut 1);
            }
        }
        assert_eq!(total, [known(12).all]);
        assert_eq!(answer(&mut job), total);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn an_audit_takes_another_kernel_and_finds_the_same_subtotals() {
    let mut rng = Rng::with_seed(10);
    for problem in
        [peaceful(&mut rng, 11, 0, 0.0), peaceful(&mut rng, 13, 1, 0.05), peaceful(&mut rng, 8, 0, 0.1)]
    {
        for plan in Plan::ALL {
            let first = Work::decide(board(&problem), None, Some(plan)).unwrap();
            let second = Work::second(board(&problem), plan).unwrap();
            assert_ne!(first.kernel.name(), second.kernel.name(), "{plan:?}, {problem:?}");
            let (mut first, mut second) = (Count::new(&first), Count::new(&second));
            for unit in 0..first.units() {
                assert_eq!(run(&mut first, unit, unit + 1), run(&mut second, unit, unit + 1));
            }
        }
    }
}

/// If this fails, old checkpoints would resume to a wrong total. Give the changed plan a new name.
#[wasm_bindgen_test(unsupported = test)]
fn released_plans_keep_their_subtotals() {
    let mut constrained = Board::empty(14);
    constrained.place((3, 6));
    (0..13).for_each(|col| constrained.block((9, col)));
    (1..14).for_each(|row| constrained.block((row, 2)));
    let boards = [Board::empty(7), Board::empty(12), Board::empty(13), constrained];
    let prints = [Plan::ColumnSets, Plan::FirstRows].map(|plan| {
        boards.each_ref().map(|board| {
            let mut job = job(board, "auto", plan);
            (job.units(), fingerprint((0..job.units()).map(|unit| run(&mut job, unit, unit + 1)[0])))
        })
    });
    assert_eq!(
        prints,
        [
            [(35, 2671466012), (252, 1014094500), (724, 514529275), (462, 228721166)],
            [(1, 515846), (72, 360140770), (91, 1958120022), (42, 394656190)]
        ]
    );
}

/// As above, for the sizes whose subtotals take too long: which column sets come in which order.
#[wasm_bindgen_test(unsupported = test)]
fn released_plans_keep_their_units() {
    let prints = [16, 17, 18, 19, 20, 21, 22, 23, 24].map(|n| {
        let plan = ColumnSets::new(&Board::empty(n));
        let units = (0..plan.units()).map(|number| plan.unit(number));
        (
            plan.units(),
            fingerprint(
                units.flat_map(|unit| [unit.region as u128, unit.columns[0].into(), unit.columns[1].into()]),
            ),
        )
    });
    assert_eq!(
        prints,
        [
            (3299, 407555235),
            (9769, 1598422873),
            (12283, 536869572),
            (36593, 4006735293),
            (46508, 795643751),
            (139012, 958156416),
            (176870, 352918360),
            (529586, 2367090046),
            (677294, 4264813301)
        ]
    );
    let first_rows = [16, 20, 25, 32].map(|n| job(&Board::empty(n), "backtrack", Plan::FirstRows).units());
    assert_eq!(first_rows, [2048, 80_000, 203_125, 16_777_216]);
    let Prefix::Open { rows, weight } = FirstRows::new(&Board::empty(24)).prefix(146_006) else { panic!() };
    assert_eq!((&rows[..5], weight), (&[1 << 10, 1 << 13, 1 << 11, 1 << 14, (1 << 24) - 1][..], 2));
}

/// As above: a unit of each kind, as release 0.1.0 counted it.
#[wasm_bindgen_test(unsupported = test)]
fn released_plans_keep_their_subtotals_on_large_boards() {
    for (n, pins) in [
        (20, [(676, 992), (13952, 1124640), (33020, 2405456)]),
        (21, [(676, 16), (41703, 2976120), (98698, 506160)]),
        (22, [(1072, 4704564), (53061, 4160184), (125577, 12428864)]),
        (23, [(1072, 2728624), (158875, 55340720), (376006, 7141816)]),
        (24, [(2569, 658760), (203188, 441058240), (480878, 98185592)]),
    ] {
        let mut job = job(&Board::empty(n), "join", Plan::ColumnSets);
        for (unit, subtotal) in pins {
            assert_eq!(run(&mut job, unit, unit + 1), [subtotal], "n = {n}, unit {unit}");
        }
    }
}

/// As above. The backtracker would take up to an hour over each, so this takes the audit's route.
#[wasm_bindgen_test(unsupported = test)]
fn the_first_rows_keep_their_subtotals_on_large_boards() {
    for (n, unit, subtotal) in
        [(20, 28537, 1_967_788), (21, 84553, 13_863_190), (22, 5937, 28_200_466), (23, 92108, 652_273_906)]
    {
        let mut job = Count::new(&Work::second(Board::empty(n), Plan::FirstRows).unwrap());
        assert_eq!(run(&mut job, unit, unit + 1), [subtotal], "n = {n}, unit {unit}");
    }
}
