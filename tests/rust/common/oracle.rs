//! The naive solver that everything is tested against. It shares no code with the crate, and uses
//! no bit masks.

pub type Square = (usize, usize);

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub n: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

pub fn attack(a: Square, b: Square) -> bool {
    a != b && (a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
}

/// Every solution, in lexicographic order.
pub fn solutions(problem: &Problem) -> Vec<Vec<u8>> {
    let usable = |square: Square| {
        !problem.blocked.contains(&square) && !problem.queens.iter().any(|&queen| attack(queen, square))
    };
    let choices: Vec<Vec<usize>> =
        (0..problem.n).map(|row| (0..problem.n).filter(|&col| usable((row, col))).collect()).collect();
    let mut found = Vec::new();
    extend(&choices, &mut Vec::new(), &mut found);
    found
}

fn extend(choices: &[Vec<usize>], placed: &mut Vec<Square>, found: &mut Vec<Vec<u8>>) {
    let row = placed.len();
    if row == choices.len() {
        return found.push(placed.iter().map(|&(_, col)| col as u8).collect());
    }
    for &col in &choices[row] {
        if !placed.iter().rev().any(|&queen| attack(queen, (row, col))) {
            placed.push((row, col));
            extend(choices, placed, found);
            placed.pop();
        }
    }
}

pub fn count(problem: &Problem) -> u128 {
    solutions(problem).len() as u128
}

/// For each square in reading order, the solutions that have a queen on it.
pub fn square_counts(problem: &Problem) -> Vec<u128> {
    let mut counts = vec![0; problem.n * problem.n];
    for solution in solutions(problem) {
        solution.iter().enumerate().for_each(|(row, &col)| counts[row * problem.n + usize::from(col)] += 1);
    }
    counts
}
