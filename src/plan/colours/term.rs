//! A term fixes how many queens each colour has.

use std::cmp::Ordering;

use super::classes::Lines;
use super::spread;
use crate::board::Board;
use crate::plan::uses_symmetry;

// The four families of lines: even rows, odd rows, even columns and odd columns.
pub const A: usize = 0;
pub const C: usize = 1;
pub const B: usize = 2;
pub const D: usize = 3;

/// Which solutions stand for others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// Each stands for itself.
    Plain,
    /// An empty odd board. Transposing it swaps a with b, so b's class is at least a's.
    Odd,
    /// An empty even board, with fewer light queens than dark: a flip swaps the colours. A half turn
    /// swaps a with c, so c's class is at most a's. Transposing swaps them with b and d, so those
    /// classes are at least c's.
    Even,
    /// The same with as many light queens as dark. A flip then keeps the term, and swaps the classes
    /// of b and d, so d's run is at most b's.
    Balanced,
}

#[derive(Clone, Copy)]
pub struct Term {
    /// The queens on the light squares of the even rows, and of the odd rows.
    pub light: [usize; 2],
    pub dark: [usize; 2],
    pub rule: Rule,
}

/// The free lines of each family, on a settled board.
pub fn free_lines(board: &Board) -> [Lines; 4] {
    let [rows, columns] = board.free_lines().map(|lines| lines as Lines);
    let even = 0x5555_5555;
    [rows & even, rows & !even, columns & even, columns & !even]
}

/// The terms of a settled board that may have solutions, or else one that has none.
pub fn terms(board: &Board) -> Vec<Term> {
    let free = free_lines(board);
    let sizes = free.map(|lines| lines.count_ones() as usize);
    let has_room = |rows: [usize; 2], columns: [usize; 2]| {
        spread::greatest([free[A], free[C]], rows) + spread::greatest([free[B], free[D]], columns)
            >= spread::least((rows[0] + rows[1]) as u32)
    };
    let (mut terms, mut without_room) = (Vec::new(), None);
    // The dark queens of the even rows fill the odd columns that the light queens leave.
    for in_odd in sizes[D].saturating_sub(sizes[A])..=sizes[C].min(sizes[D]) {
        let light = [sizes[A] + in_odd - sizes[D], in_odd];
        let dark = [sizes[A] - light[0], sizes[C] - light[1]];
        let rule = match (uses_symmetry(board), board.n() % 2, (4 * in_odd).cmp(&board.n())) {
            (false, ..) => Rule::Plain,
            (_, 1, _) => Rule::Odd,
            (.., Ordering::Less) => Rule::Even,
            (.., Ordering::Equal) => Rule::Balanced,
            _ => break,
        };
        if has_room(light, light) && has_room(dark, [dark[1], dark[0]]) {
            terms.push(Term { light, dark, rule });
        } else {
            without_room = Some(Term { light, dark, rule });
        }
    }
    if terms.is_empty() { Vec::from_iter(without_room) } else { terms }
}

impl Term {
    /// The most sets in a run of b or of d. It keeps a unit to seconds, and its lists within memory.
    pub fn longest_run(self) -> usize {
        let [light, dark] = [self.light, self.dark].map(|[even, odd]| even + odd);
        let with_28_rows = match light.max(dark).div_ceil(2) {
            ..=7 => 128,
            8 => 64,
            9 => 32,
            10 => 8,
            11 => 4,
            _ => 2,
        };
        let run: usize = with_28_rows << (14 - (light + dark).div_ceil(2));
        match self.rule {
            Rule::Plain => run.min(128),
            Rule::Odd | Rule::Even => run.min(360),
            Rule::Balanced => run.min(360) / 2,
        }
    }

    /// The least classes of b and d that go with these classes of a and c, where there is a least.
    pub fn least_columns(self, [a, c]: [u16; 2]) -> [Option<usize>; 2] {
        match self.rule {
            Rule::Plain => [None, None],
            Rule::Odd => [Some(a.into()), None],
            Rule::Even | Rule::Balanced => [Some(c.into()); 2],
        }
    }
}
