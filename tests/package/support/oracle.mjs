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
