//! The searches that need no exact count, each against the oracle.

mod common;

use common::answer;
use common::boards::{peaceful, small};
use common::oracle::{self, Problem};
use common::property::{check, example};
use nqueens_wasm::search::Sliced;
use nqueens_wasm::search::chain::Chain;
use nqueens_wasm::search::estimator::Estimator;
use nqueens_wasm::search::finder::Finder;
use nqueens_wasm::search::matching::Matching;
use nqueens_wasm::search::position::{Position, Square};
use nqueens_wasm::search::random::Random;
use nqueens_wasm::search::tree::{Tree, settled};
use nqueens_wasm::search::weight::Weight;
use nqueens_wasm::walk::Outcome;
use proptest::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

fn position(problem: &Problem) -> Position {
    let mut position = Position::empty(problem.n);
    for queen in problem.queens.iter().map(|&(row, col)| Square::new(row, col)) {
        if !position.queens.contains(&queen) {
            position.queens.push(queen);
        }
    }
    problem.blocked.iter().for_each(|&(row, col)| position.blocked[row * problem.n + col] = true);
    position
}

fn narrow(columns: &[u32]) -> Vec<u8> {
    columns.iter().map(|&col| col as u8).collect()
}

/// The mean of the weights in a tally whose scales are all 0.
fn mean(tally: &[u128]) -> f64 {
    assert!(tally[3..].iter().all(|&sum| sum == 0));
    tally[1] as f64 / 65536.0 / tally[0] as f64
}

#[wasm_bindgen_test(unsupported = test)]
fn the_stream_is_splitmix64() {
    // The generator's first output from a state of 0, which then seeds it twice over.
    let first = |state: u64| {
        let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    };
    assert_eq!(first(0), 0xe220_a839_7b1d_cdaf);
    assert_eq!(Random::new(0, 5).bits(), first(first(first(0) ^ 5)));
}

#[wasm_bindgen_test(unsupported = test)]
fn the_tree_lists_every_solution_for_the_same_work_in_any_order() {
    check(300, small(), |problem| {
        let expected = oracle::solutions(&problem);
        let Some(grid) = settled(&position(&problem)) else {
            prop_assert!(expected.is_empty());
            return Ok(());
        };
        let [one, other] = [1, 2].map(|seed| {
            let (mut tree, mut random, mut found) = (Tree::new(&grid), Random::new(seed, 0), Vec::new());
            if grid.size() == 0 {
                found.push(narrow(&grid.solution(&[])));
            }
            while tree.advance(&grid, &mut random, u64::MAX) == Outcome::Found {
                found.push(narrow(&grid.solution(&tree.queens)));
            }
            found.sort();
            (found, tree.work)
        });
        prop_assert_eq!(&one.0, &expected);
        prop_assert_eq!(one, other);
        Ok(())
    });
}

/// Whether `size` of these squares can be chosen with no two alike in either of their two lines.
fn can_match(lines: &[(usize, usize)], size: usize) -> bool {
    let Some((&(a, b), rest)) = lines.split_first().filter(|_| size > 0) else { return size == 0 };
    let apart: Vec<_> = rest.iter().copied().filter(|&(c, d)| a != c && b != d).collect();
    can_match(&apart, size - 1) || can_match(rest, size)
}

#[wasm_bindgen_test(unsupported = test)]
fn the_matching_fails_just_where_two_families_of_lines_are_too_few() {
    let mut verdicts = [0; 2];
    let boards = (2..=7usize, 0.0..0.6).prop_flat_map(|(n, blocked)| peaceful(n, 0, blocked));
    check(1500, boards, |problem| {
        let n = problem.n;
        let grid = settled(&position(&problem)).unwrap();
        let open = grid.open[..n].concat().into_iter().map(|square| (square.row.into(), square.col.into()));
        let lines: Vec<[usize; 4]> = open.map(|(row, col)| [row, col, row + col, n + row - col]).collect();
        let fits = |a: usize, b: usize| {
            can_match(&lines.iter().map(|of| (of[a], of[b])).collect::<Vec<_>>(), grid.size())
        };
        let expected = (0..4).all(|a| (0..a).all(|b| fits(a, b)));
        let mut matching = Matching::default();
        let outcome = std::iter::repeat_with(|| matching.advance(&grid, 5)).find(|&it| it != Outcome::Paused);
        prop_assert_eq!(outcome == Some(Outcome::Found), expected);
        verdicts[usize::from(expected)] += 1;
        Ok(())
    });
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn the_chain_keeps_its_energy_right() {
    let boards = (8..40usize).prop_flat_map(|n| peaceful(n, n / 8, 0.1));
    check(60, (boards, any::<u64>()), |(problem, seed)| {
        let mut random = Random::new(seed, 0);
        let grid = settled(&position(&problem)).unwrap();
        let mut chain = Chain::new(&grid, &mut random);
        for heat in [1.0, 0.2, 0.0] {
            chain.run(&grid, &mut random, heat, 500);
            let queens: Vec<oracle::Square> =
                chain.queens.iter().map(|queen| (queen.row.into(), queen.col.into())).collect();
            let attackers =
                |of, among: &[_]| among.iter().filter(|&&other| oracle::attack(of, other)).count();
            let placed: Vec<_> = (grid.solution(&[]).into_iter().enumerate())
                .filter(|(row, _)| queens.iter().all(|queen| queen.0 != *row))
                .map(|(row, col)| (row, col as usize))
                .collect();
            let pairs = queens.iter().map(|&queen| attackers(queen, &queens)).sum::<usize>() / 2;
            let closed = queens
                .iter()
                .filter(|&queen| problem.blocked.contains(queen) || attackers(*queen, &placed) > 0);
            prop_assert_eq!(chain.energy as usize, pairs + closed.count());
            chain.repair(&grid, &mut random, 300);
        }
        Ok(())
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn the_finder_gives_the_right_verdict_with_and_without_a_seed() {
    let boards = prop_oneof![29 => small(), 1 => peaceful(18, 0, 0.64)];
    check(300, (boards, any::<u64>()), |(problem, seed)| {
        let expected = oracle::solutions(&problem);
        for seed in [None, Some(seed)] {
            let mut finder = Finder::new(&position(&problem), seed);
            match std::iter::repeat_with(|| finder.advance()).find(|&outcome| outcome != Outcome::Paused) {
                Some(Outcome::Found) => prop_assert!(expected.contains(&narrow(finder.answer()))),
                _ => prop_assert!(expected.is_empty()),
            }
        }
        Ok(())
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn both_kinds_of_weight_have_the_count_as_their_mean() {
    let problem = example(peaceful(9, 0, 0.3));
    let totals = answer(&mut Estimator::new(&position(&problem), 1, 2000));
    let (annealed, dived) = totals.split_at(totals.len() / 2);
    assert_eq!(annealed[0], 2000);
    for tally in [annealed, dived] {
        let ratio = mean(tally) / oracle::count(&problem) as f64;
        assert!((0.9..1.1).contains(&ratio), "{ratio}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_tally_has_room_for_the_largest_weight() {
    let mut weight = Weight::ONE;
    let mut bits = 0.0;
    for size in 1..=256 {
        weight.multiply(size as f64);
        bits += (size as f64).log2();
        let mut tally = vec![0; Weight::tally_width(size)];
        weight.add_to(&mut tally);
        let scale = (bits / 32.0) as usize;
        assert!(((tally[1 + 2 * scale] as f64).log2() - 16.0 + 32.0 * scale as f64 - bits).abs() < 1e-4);
    }
}
