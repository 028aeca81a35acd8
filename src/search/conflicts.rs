//! What is wrong with a position at a glance.

use super::position::{Position, Square, per_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Two queens on the line of this number, in the order in which they were given.
    Attack(usize, Square, Square),
    /// A queen on a blocked square.
    Blocked(Square),
    /// A row or a column, by its line number, with no queen and no square left for one.
    NoRoom(usize),
}

/// The position's conflicts, up to `most`: first its blocked queens, and then line by line.
pub fn conflicts(position: &Position, most: usize) -> Vec<Conflict> {
    let n = position.n;
    let (mut queens_on, mut taken) = (per_line::<Vec<Square>>(n), per_line(n));
    for &queen in &position.queens {
        for line in queen.lines(n) {
            queens_on[line].push(queen);
            taken[line] = true;
        }
    }
    let open = position.open_squares(&taken);

    let blocked = position.queens.iter().filter(|queen| position.blocked[queen.index(n)]);
    let on_lines = queens_on.iter().enumerate().flat_map(|(line, queens)| {
        let has_no_room = line < 2 * n && queens.is_empty() && open[line].is_empty();
        let attacks = pairs(queens).map(move |(first, second)| Conflict::Attack(line, first, second));
        attacks.chain(has_no_room.then_some(Conflict::NoRoom(line)))
    });
    blocked.copied().map(Conflict::Blocked).chain(on_lines).take(most).collect()
}

fn pairs(queens: &[Square]) -> impl Iterator<Item = (Square, Square)> {
    queens
        .iter()
        .enumerate()
        .flat_map(|(i, &first)| queens[i + 1..].iter().map(move |&second| (first, second)))
}
