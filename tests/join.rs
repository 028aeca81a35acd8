//! The join's steps on inputs too large for whole counts: single units, and made-up signatures.

mod common;

use common::{board, oracle, peaceful};
use fastrand::Rng;
use nqueens_wasm::join::Join;
use nqueens_wasm::join::cost::halves_per_unit;
use nqueens_wasm::join::half::Half;
use nqueens_wasm::join::layout::{Layout, NARROW, Shape, WIDE};
use nqueens_wasm::join::pairs::Matcher;
use nqueens_wasm::join::placements::Placement;
use nqueens_wasm::join::quadrant::Table;
use nqueens_wasm::plan::arms::Take;
use nqueens_wasm::plan::column_sets::ColumnSets;
use nqueens_wasm::plan::definition::Plan;
use nqueens_wasm::plan::region::NORTH;
use wasm_bindgen_test::wasm_bindgen_test;

/// A list of exactly these signatures: a quadrant that has them, paired with one that adds nothing.
fn half(signatures: &[u64]) -> Half {
    let placement =
        |&signature: &u64| Placement::from_array([0, signature as u32, (signature >> 32) as u32, 0]);
    let placements: Vec<Placement> = signatures.iter().map(placement).collect();
    let mut half = Half::default();
    half.add(&Table::new(&placements, 0, 0), &Table::new(&[Placement::ZERO], 0, 0), 0, Take::All);
    half
}

#[wasm_bindgen_test(unsupported = test)]
fn the_matcher_counts_disjoint_pairs_for_every_shape() {
    let mut rng = Rng::with_seed(4);
    let mut matcher = Matcher::default();
    let mut shapes = Vec::new();
    for diagonals in 0..=62 {
        for list_length in [1.0, 300.0, 2e4, 2e6] {
            let shape = Shape::new(diagonals, list_length);
            shapes.push((shape.bytes, shape.key_bits));
            // From lists where every pair matches to lists where few do.
            let density = [0.0, 0.05, 0.2, 0.4][rng.usize(..4)];
            let lists = [(); 2].map(|()| {
                let len = [rng.usize(..700), 128, 256, 257][rng.usize(..4)];
                let mut signature =
                    || (0..diagonals).filter(|_| rng.f64() < density).map(|d| 1 << shape.bit(d)).sum();
                (0..len).map(|_| signature()).collect::<Vec<u64>>()
            });
            let expected: usize =
                lists[0].iter().map(|a| lists[1].iter().filter(|&b| a & b == 0).count()).sum();
            let halves = [half(&lists[0]), half(&lists[1])];
            assert_eq!(matcher.count(&halves, shape), expected as u64, "{shape:?}");
        }
    }
    for extreme in [(NARROW, 0), (NARROW, 14), (WIDE, 1), (WIDE, 8)] {
        assert!(shapes.contains(&extreme), "no shape was {extreme:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn every_diagonal_has_a_bit_of_its_own_that_the_matcher_reads() {
    for diagonals in 0..=62 {
        for list_length in [0.0, 1.0, 300.0, 2e4, 2e6, 1e12] {
            let shape = Shape::new(diagonals, list_length);
            let used = (0..diagonals).fold(0u128, |used, rank| used | 1 << shape.bit(rank));
            let bytes: u128 = (0..shape.bytes).map(|byte| ((1 << shape.width(byte)) - 1) << (8 * byte)).sum();
            assert_eq!(used, bytes | ((1 << shape.key_bits) - 1) << (8 * shape.bytes), "{shape:?}");
            assert_eq!((used.count_ones() as usize, used >> 64), (diagonals, 0), "{shape:?}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn single_units_of_large_boards_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(5);
    let mut bytes = Vec::new();
    for (n, queens, blocked) in
        [(19, 2, 0.1), (20, 0, 0.35), (21, 3, 0.1), (22, 4, 0.0), (23, 0, 0.44), (24, 0, 0.46), (30, 9, 0.05)]
    {
        let problem = peaceful(&mut rng, n, queens, blocked);
        let plan = ColumnSets::new(&board(&problem).settled());
        let region = &plan.regions[0];
        bytes.push(Layout::new(region, 5, halves_per_unit(region)).shape.bytes);
        let mut join = Join::new(&plan.regions).unwrap();
        let mut found = 0;
        for _ in 0..6 {
            // Block what the unit rules out, and leave the rest to the oracle.
            let set = plan.unit(rng.u32(..plan.extent().units)).columns;
            let mut unit = problem.clone();
            for (side, columns) in region.columns.iter().enumerate() {
                for (i, &col) in columns.iter().enumerate() {
                    let other_half = if set[side] >> i & 1 == 1 { 1 - NORTH } else { NORTH };
                    unit.blocked.extend(region.rows[other_half].iter().map(|&row| (row, col)));
                }
            }
            let expected = oracle::count(&unit);
            assert_eq!(join.subtotal(&plan.regions, 0, set, &mut 0), expected, "{set:?} of {problem:?}");
            found += expected;
        }
        assert!(found > 0, "n = {n}");
    }
    assert!(bytes.contains(&NARROW) && bytes.contains(&WIDE), "{bytes:?}");
}
