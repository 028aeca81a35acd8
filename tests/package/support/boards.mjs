// Random boards, as fast-check's arbitraries. They shrink towards fewer blocked squares.

import fc from "fast-check";
import { attack } from "./oracle.mjs";

/** Boards with so many queens that do not attack each other, if they fit, and this share of the other squares blocked. */
export function peacefulBoards(n, queenCount, share) {
  const squares = Array.from({ length: n * n }, (_, i) => [Math.floor(i / n), i % n]);
  const forEachSquare = { minLength: n * n, maxLength: n * n };
  const draws = fc.tuple(fc.shuffledSubarray(squares, forEachSquare), fc.array(fc.nat(999), forEachSquare));
  return fc.noBias(draws).map(([shuffled, rolls]) => {
    const board = { n, queens: [], blocked: [] };
    for (const [row, col] of shuffled) {
      if (board.queens.length < queenCount && !board.queens.some((queen) => attack(queen, [row, col]))) {
        board.queens.push([row, col]);
      } else if (rolls[row * n + col] >= 1000 * (1 - share)) {
        board.blocked.push([row, col]);
      }
    }
    return board;
  });
}

/** Boards up to 9 × 9: often solvable, sometimes with queens that clash, repeat, or stand on a blocked square. */
export const smallBoards = fc
  .tuple(fc.integer({ min: 1, max: 9 }), fc.nat(2), fc.constantFrom(0, 0.03, 0.1, 0.3))
  .chain(([n, queenCount, share]) => {
    const square = fc.tuple(fc.nat(n - 1), fc.nat(n - 1));
    const strays = fc.oneof({ arbitrary: fc.constant([]), weight: 7 }, fc.tuple(square));
    return fc.tuple(peacefulBoards(n, queenCount, share), strays);
  })
  .map(([board, strays]) => ({ ...board, queens: [...board.queens, ...strays] }));

/** One value, always the same for a seed, for a test that needs an example rather than a property. */
export const example = (arbitrary, seed) => fc.sample(arbitrary, { seed, numRuns: 1 })[0];
