//! Counting by colours: the plan's units by three routes, and the kernel's limits.

mod common;

use common::{board, fingerprint, oracle, peaceful, run};
use fastrand::Rng;
use nqueens_wasm::bits::binomial;
use nqueens_wasm::board::Board;
use nqueens_wasm::colours::product::{Factor, product};
use nqueens_wasm::colours::table::Table;
use nqueens_wasm::colours::{second_route, shares, subtotal};
use nqueens_wasm::jobs::Job;
use nqueens_wasm::jobs::count::Count;
use nqueens_wasm::kernels::Kernel;
use nqueens_wasm::kernels::backtrack::Backtrack;
use nqueens_wasm::kernels::colours::{FIRST_ROUTE, SECOND_ROUTE};
use nqueens_wasm::pause::{Budget, Unfinished};
use nqueens_wasm::plan::Plan;
use nqueens_wasm::plan::colours::classes::{bracelets, reflected, subsets};
use nqueens_wasm::plan::colours::columns::Columns;
use nqueens_wasm::plan::colours::term::{B, free_lines, terms};
use nqueens_wasm::plan::colours::tile::{Axis, Tile, Weighted};
use nqueens_wasm::plan::colours::{Colours, spread};
use nqueens_wasm::work::Work;
use wasm_bindgen_test::wasm_bindgen_test;

fn job(board: &Board, kernel: &'static dyn Kernel) -> Count {
    Count::new(&Work::decide(board.clone(), Some(kernel), Some(Plan::Colours)).unwrap())
}

fn finished<T, F: Future<Output = T> + 'static>(begin: impl FnOnce(Budget) -> F) -> T {
    Unfinished::default().advance(0, &mut { i64::MAX }, |budget| Box::pin(begin(budget))).unwrap()
}

#[wasm_bindgen_test(unsupported = test)]
fn both_routes_agree_with_the_backtracker_on_each_unit() {
    let mut rng = Rng::with_seed(11);
    let mut boards: Vec<Board> = (0..=13).map(Board::empty).collect();
    boards.extend((9..=32).map(|n| board(&peaceful(&mut rng, n, n.saturating_sub(12), 0.03))));
    for board in boards {
        let mut jobs =
            [&Backtrack as &dyn Kernel, &FIRST_ROUTE, &SECOND_ROUTE].map(|kernel| job(&board, kernel));
        for unit in 0..jobs[0].units() {
            let [expected, first, second] = jobs.each_mut().map(|job| run(job, unit, unit + 1)[0]);
            assert_eq!([first, second], [expected; 2], "unit {unit} of {board:?}");
        }
    }
}

/// Queens in one lattice only leave the others with many more lines.
#[wasm_bindgen_test(unsupported = test)]
fn lopsided_boards_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(12);
    let mut solvable = 0;
    for round in 0..24 {
        let (n, parities) = (rng.usize(17..=26), (round % 2, round / 2 % 2));
        let mut problem = peaceful(&mut rng, n, 0, 0.0);
        for _ in 0..2000 {
            let square = (rng.usize(..n), rng.usize(..n));
            let is_free =
                problem.queens.iter().all(|&queen| queen != square && !oracle::attack(queen, square));
            if (square.0 % 2, square.1 % 2) == parities && is_free && problem.queens.len() < n - 14 {
                problem.queens.push(square);
            }
        }
        let (mut job, expected) = (job(&board(&problem), &FIRST_ROUTE), oracle::count(&problem));
        let units = job.units();
        assert_eq!(run(&mut job, 0, units), [expected], "{problem:?}");
        solvable += usize::from(expected > 0);
    }
    assert!(solvable > 12);
}

/// If this fails, old checkpoints would resume to a wrong total. Give the changed plan a new name.
#[wasm_bindgen_test(unsupported = test)]
fn the_plan_keeps_its_units() {
    let mut boards: Vec<Board> = (16..=28).map(Board::empty).collect();
    boards.push(Board::empty(20).with_queen((3, 6)));
    // These have the most rows, as evenly and as unevenly spread over the lattices as can be.
    for queens in [
        [(0, 2), (1, 5), (4, 9), (7, 0)],
        [(1, 3), (3, 9), (5, 1), (7, 15)],
        [(1, 2), (3, 8), (5, 0), (7, 14)],
    ] {
        boards.push(queens.into_iter().fold(Board::empty(32), |board, queen| board.with_queen(queen)));
    }
    let prints: Vec<(u32, u32)> = boards
        .iter()
        .map(|board| {
            let plan = Colours::new(board);
            let units = plan.extent().units;
            let tiles = (0..units).step_by(units.div_ceil(300) as usize).map(|unit| plan.unit(unit));
            let sets = tiles.flat_map(|tile| [tile.rows.sets, tile.columns.sets]).flatten().flatten();
            (units, fingerprint(sets.flat_map(|one| [one.set.into(), one.weight.into()])))
        })
        .collect();
    assert_eq!(
        prints,
        [
            (79, 3522765829),
            (209, 2312493711),
            (93, 3492969356),
            (540, 1923620161),
            (642, 2741141303),
            (1858, 3871690738),
            (1483, 3459425083),
            (15443, 3667562242),
            (33469, 1663656237),
            (633936, 2249682559),
            (431332, 290751961),
            (50014246, 1227075600),
            (45254711, 3522473649),
            (729, 459163274),
            (450656491, 780652612),
            (266797227, 893127525),
            (266797227, 3453829871)
        ]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn large_boards_keep_their_subtotals_by_both_routes() {
    for (n, unit, subtotal) in [
        (20, 15, 461_672),
        (23, 358, 152_974_280),
        (23, 2185, 14_488_216),
        (24, 9258, 70_335_984),
        (24, 17603, 1_674_112),
        (26, 53443, 1_601_337_272),
        (28, 101_983, 227_802_828),
        (28, 128_105, 155_560),
    ] {
        for route in [&FIRST_ROUTE, &SECOND_ROUTE] {
            assert_eq!(
                run(&mut job(&Board::empty(n), route), unit, unit + 1),
                [subtotal],
                "n = {n}, unit {unit}"
            );
        }
    }
}

/// On boards too large to count, the weights must at least add up to the ways to choose the four sets.
#[wasm_bindgen_test(unsupported = test)]
fn the_tiles_weigh_as_much_as_all_the_choices_of_their_terms() {
    for n in 8..=24 {
        let board = Board::empty(n);
        let plan = Colours::new(&board);
        let weigh = |Axis { sets: [even, odd], .. }: Axis| {
            // A pair has the lesser of its weights.
            let with = |sets: &[Weighted], least: u32| sets.iter().filter(|one| one.weight >= least).count();
            (1..=even.iter().map(|one| one.weight).max().unwrap())
                .map(|least| with(&even, least) * with(&odd, least))
                .sum::<usize>() as f64
        };
        let tiles = (0..plan.extent().units).map(|unit| plan.unit(unit));
        let choices = terms(&board).into_iter().map(|term| {
            let with_colours_swapped = if n % 2 == 0 && term.light != term.dark { 2.0 } else { 1.0 };
            with_colours_swapped
                * (binomial(n.div_ceil(2), term.light[0]) * binomial(n / 2, term.light[1])).powi(2)
        });
        assert_eq!(
            tiles.map(|tile| weigh(tile.rows) * weigh(tile.columns)).sum::<f64>(),
            choices.sum::<f64>(),
            "n = {n}"
        );
    }
}

/// Where a run is shorter than a class, a band's tiles must still hold each pair of sets once.
#[wasm_bindgen_test(unsupported = test)]
fn runs_of_any_length_cover_their_classes_and_keep_mirror_images_together() {
    for n in [21, 26, 27, 28] {
        let free = free_lines(&Board::empty(n))[B];
        for term in terms(&Board::empty(n)) {
            let classes = &bracelets(&subsets(free)[term.light[0]], free, n % 2 == 0);
            let (columns, least) = (Columns::new(n, term, free, classes), classes.len() / 3);
            let mut found = Vec::new();
            for index in 0..columns.runs(least) {
                let run: Vec<u32> = columns.run(least, index).iter().map(|one| one.0).collect();
                assert!((1..=term.longest_run()).contains(&run.len()));
                assert!(run.iter().all(|&set| run.contains(&reflected(set, free))));
                found.extend(run);
            }
            let mut expected = classes[least..].concat();
            found.sort_unstable();
            expected.sort_unstable();
            assert_eq!(found, expected, "n = {n}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_greatest_spread_is_that_of_the_best_choice() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..200 {
        let free = (0..10).fold(0, |free, _| free | 1 << rng.u32(..32));
        let halves: [u32; 2] = [free & 0x5555_5555, free & 0xaaaa_aaaa];
        let sizes = halves.map(|lines| rng.usize(..=lines.count_ones() as usize));
        let choices = std::iter::successors(Some(free), |&set| (set != 0).then(|| (set - 1) & free));
        let fits = |set: &u32| halves.map(|lines| (lines & set).count_ones() as usize) == sizes;
        assert_eq!(Some(spread::greatest(halves, sizes)), choices.filter(fits).map(spread::spread).max());
    }
}

/// Twelve queens on one lattice: its cell passes a byte many times over, and then 16 bits.
#[wasm_bindgen_test(unsupported = test)]
fn a_cell_that_outgrows_its_digit_is_carried() {
    let lines = |list: &[u32]| list.iter().map(|line| 1 << line).sum::<u32>();
    let axis = |sets: [u32; 2]| Axis { free: sets, sets: sets.map(|set| vec![Weighted { set, weight: 1 }]) };
    let places = [0, 1, 2, 3, 5, 7, 8, 10, 12, 13, 14, 15];
    let (rows, columns) = (0x55_5555, lines(&places.map(|place| 2 * place)));
    let (tile, board) = (
        Tile { rows: axis([rows, 0]), columns: axis([columns, 0]) },
        Board::from_rows(vec![columns.into(); 32]),
    );
    let expected = u128::from(nqueens_wasm::backtrack::count(&[lines(&places).into(); 12], 0, 0, 0));
    assert!(expected > 1 << 16, "{expected}");
    assert_eq!(finished(|budget| subtotal(board.clone(), tile.clone(), budget)), expected);
    assert_eq!(finished(|budget| second_route::subtotal(board.clone(), tile.clone(), budget)), expected);
    let shares = finished(|budget| shares::shares(board, tile, budget));
    assert!(shares.chunks(32).step_by(2).take(12).all(|row| row.iter().sum::<u128>() == expected));
}

#[wasm_bindgen_test(unsupported = test)]
fn products_hold_more_than_64_bits() {
    let total = finished(|budget| async move {
        let mut table = Table::zeros(2);
        (0..3).for_each(|place| table.add(0, place, u16::MAX));
        table.add(1, 0, u16::MAX);
        table.add_bytes(0, &[[1, 2, 0, 0, 0, 0, 0, 0]]);
        assert_eq!([table.cell(0), table.cell(1)], [1 << 48, (1 << 16) + 1]);
        let factor = Factor { table: &table, width: 2, rows: &[0], columns: &[0, 1] };
        product([factor; 2], [&[4], &[3, 1]], &budget).await
    });
    assert_eq!(total, 4 * ((3 << 96) + 65537u128.pow(2)));
}
