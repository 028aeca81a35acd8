// The naive solver that the package is tested against, and boards to test it on.

import { readFileSync } from "node:fs";

export const known = readFileSync(new URL("../../fixtures/known-values.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => /^\d/.test(line))
  .map((line) => line.split(" ").map(BigInt))
  .map(([, all, fundamental, halfTurn, quarterTurn]) => ({ all, fundamental, halfTurn, quarterTurn }));

export const attack = ([r, c], [row, col]) =>
  (r !== row || c !== col) && (r === row || c === col || Math.abs(r - row) === Math.abs(c - col));

/** Every solution, in lexicographic order. */
export function naiveSolutions({ n, queens = [], blocked = [] }) {
  const usable = (square) =>
    !blocked.some(([row, col]) => row === square[0] && col === square[1]) &&
    !queens.some((queen) => attack(queen, square));
  const choices = Array.from({ length: n }, (_, row) =>
    Array.from({ length: n }, (_, col) => [row, col]).filter(usable),
  );
  const extend = (placed) =>
    placed.length === n
      ? [placed.map(([, col]) => col)]
      : choices[placed.length]
          .filter((square) => !placed.some((queen) => attack(queen, square)))
          .flatMap((square) => extend([...placed, square]));
  return extend([]);
}

/** Queens that do not attack each other, if so many fit, and this share of the other squares blocked. */
export function peacefulBoard(random, n, queenCount, share) {
  const board = { n, queens: [], blocked: [] };
  const squares = Array.from({ length: n * n }, (_, i) => [Math.floor(i / n), i % n]);
  while (squares.length > 0) {
    const [square] = squares.splice(random.int(squares.length), 1);
    if (board.queens.length < queenCount && !board.queens.some((queen) => attack(queen, square))) {
      board.queens.push(square);
    } else if (random.next() < share) {
      board.blocked.push(square);
    }
  }
  return board;
}

/** Often solvable; sometimes with queens that clash, repeat, or stand on a blocked square. */
export function smallBoard(random) {
  const n = 1 + random.int(9);
  const board = peacefulBoard(random, n, random.int(3), random.pick([0, 0.03, 0.1, 0.3]));
  if (random.int(8) === 0) board.queens.push([random.int(n), random.int(n)]);
  return board;
}
