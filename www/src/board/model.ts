import type { Board, Square } from "nqueens-wasm";
import { plural } from "../ui/format.js";

export type FullBoard = Required<Board>;
/** The two things that a visitor can put on a square. */
export type Mark = "queens" | "blocked";

export const MAX_SIZE = 24;

export function emptyBoard(n: number): FullBoard {
  return { n, queens: [], blocked: [] };
}

export function isEmpty(board: FullBoard): boolean {
  return board.queens.length + board.blocked.length === 0;
}

function same(a: Square, b: Square): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function includes(squares: readonly Square[], square: Square): boolean {
  return squares.some((other) => same(other, square));
}

/** Adds the mark, in place of the other kind, or removes it if it is there. */
export function toggle(board: FullBoard, mark: Mark, square: Square): FullBoard {
  const without = (squares: readonly Square[]): Square[] => squares.filter((other) => !same(other, square));
  if (includes(board[mark], square)) return { ...board, [mark]: without(board[mark]) };
  const cleared = { n: board.n, queens: without(board.queens), blocked: without(board.blocked) };
  return { ...cleared, [mark]: [...cleared[mark], square] };
}

export function isAttacked(board: FullBoard, [row, col]: Square): boolean {
  return board.queens.some(([queenRow, queenCol]) => {
    const down = Math.abs(queenRow - row);
    const across = Math.abs(queenCol - col);
    return down + across > 0 && (down === 0 || across === 0 || down === across);
  });
}

/** The queens that are attacked, or that stand on a blocked square. */
export function conflicts(board: FullBoard): Square[] {
  return board.queens.filter((queen) => isAttacked(board, queen) || includes(board.blocked, queen));
}

export function fileName(col: number): string {
  return String.fromCharCode("a".charCodeAt(0) + col);
}

/** As in chess, a1 is at the bottom left. */
export function squareName(n: number, [row, col]: Square): string {
  return `${fileName(col)}${n - row}`;
}

/** The square of that name, or null if the board has none. */
export function squareNamed(n: number, name: string): Square | null {
  if (!/^[a-z][1-9]\d?$/i.test(name)) return null;
  const row = n - Number(name.slice(1));
  const col = name.toLowerCase().charCodeAt(0) - "a".charCodeAt(0);
  return row >= 0 && col < n ? [row, col] : null;
}

export function describeBoard({ n, queens, blocked }: FullBoard): string {
  const marks = [];
  if (queens.length > 0) marks.push(plural(queens.length, "queen"));
  if (blocked.length > 0) marks.push(plural(blocked.length, "blocked square"));
  return `${n} × ${n}${marks.length > 0 ? ` with ${marks.join(" and ")}` : ""}`;
}
