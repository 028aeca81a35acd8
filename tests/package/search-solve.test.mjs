import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import fc from "fast-check";
import { api } from "../support/installed.mjs";
import { assertSolves, blockedWhere, staircase } from "./search-boards.mjs";
import { example, peacefulBoards, smallBoards } from "./support/boards.mjs";
import { naiveSolutions } from "./support/oracle.mjs";

const { solve, solveAsync, squareCounts } = api;

const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
const sample = (problem, size) => Array.from({ length: size }, (_, seed) => solve(problem, { seed }));

/** Pearson's test, at four standard deviations. */
function assertFits(seen, expected) {
  const chiSquared = expected.reduce((sum, mean, i) => sum + (seen[i] - mean) ** 2 / mean, 0);
  assert.ok(chiSquared < expected.length + 4 * Math.sqrt(2 * expected.length), `χ² = ${chiSquared}`);
}

/** The numbers, from 0 up to 1, that chose the boards whose answers are pinned: mulberry32, from a seed of 41. */
function pinnedNumbers() {
  let state = 41;
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

test("with no seed, the answers up to n = 64 are those of version 0.1.0", () => {
  const next = pinnedNumbers();
  const sizes = Array.from({ length: 65 }, (_, n) => n);
  const empty = sizes.map((n) => solve(n));
  const some = (n) => [...empty[n].entries()].filter(() => next() < 0.3);
  const completed = sizes.slice(4).map((n) => solve({ n, queens: some(n) }));
  const blocked = sizes.map((n) => solve(blockedWhere(n, () => next() < 0.5)));
  const tight = sizes.slice(10, 36).map((n) => solve(blockedWhere(n, () => next() > 7 / n)));
  assert.deepEqual([empty, completed, blocked, tight].map(digest), [
    "2d60534d03cde88e",
    "9d45c0e8908bcbe9",
    "66102b93584d2460",
    "98ef31550ce2fdbd",
  ]);
});

test("a seed always gives the same board", async () => {
  assert.deepEqual(solve(8, { seed: 1 }), [0, 4, 7, 5, 2, 6, 1, 3]);
  const boards = [
    solve(16, { seed: 2 }),
    solve(100, { seed: 2 ** 53 - 1 }),
    solve(1000, { seed: 0 }),
    solve(65),
  ];
  assert.equal(digest(boards), "fc37d1e9a12c4fb4");
  assert.deepEqual(await solveAsync(1000, { seed: 0 }), boards[2]);
  assert.notDeepEqual(solve(100, { seed: 1 }), solve(100, { seed: 2 ** 32 + 1 }));
});

test("with a seed, random boards agree with the oracle", () => {
  const agrees = (board, seed) => {
    const expected = naiveSolutions(board).map(String);
    const one = solve(board, { seed });
    assert.ok(one === null ? expected.length === 0 : expected.includes(String(one)));
  };
  fc.assert(fc.property(smallBoards, fc.maxSafeNat(), agrees), { seed: 42, numRuns: 300 });
});

test("boards to n = 1000 are completed", () => {
  for (let n = 65; n < 80; n++) assertSolves(solve(n), { n });
  for (const whole of [solve(1000, { seed: 1 }), staircase(1000)]) {
    for (const share of [0, 0.1, 0.4, 0.95, 1]) {
      const [all, kept] = [[...whole.entries()], 1000 * share];
      const scattered = example(fc.noBias(fc.subarray(all, { minLength: kept, maxLength: kept })), 43);
      for (const queens of [scattered, all.slice(0, kept)]) {
        const board = { n: 1000, queens };
        assertSolves(solve(board), board);
      }
    }
  }
  const board = example(peacefulBoards(150, 20, 0.6), 44);
  for (const options of [{}, { seed: 1 }]) assertSolves(solve(board, options), board);
});

test("verdicts above n = 64 agree with a plain search of the rows that are left", () => {
  const whole = solve(90, { seed: 1 });
  const verdicts = new Set();
  for (let seed = 0; seed < 14; seed++) {
    const isFree = whole.map((_, row) => row % 7 === seed % 7);
    const queens = [...whole.entries()].filter(([row]) => !isFree[row]);
    const board = { n: 90, queens, blocked: [...whole.entries()].filter(([row]) => isFree[row]).slice(0, 2) };
    const isSolvable = naiveSolutions(board).length > 0;
    for (const options of [{}, { seed }]) {
      if (isSolvable) assertSolves(solve(board, options), board);
      else assert.equal(solve(board, options), null);
    }
    verdicts.add(isSolvable);
  }
  assert.equal(verdicts.size, 2);
});

test("too few lines prove that there is no solution, where a search would not end", () => {
  for (const n of [40, 41, 64, 65, 200]) {
    const half = n >> 1;
    const boards = [
      blockedWhere(n, (row, col) => (row + col) % 2 === 0),
      blockedWhere(n, (row, col) => (row + col) % 2 === 1),
      blockedWhere(n, (row, col) => row <= half && col >= half),
      blockedWhere(n, (row, col) => col <= half && row >= half),
      blockedWhere(n, (row, col) => Math.abs(row - col) >= half),
      // The rows are too many only once the queen that row 0 forces has taken a column.
      blockedWhere(n, (row, col) => (row === 0 ? col > 0 : row <= half && col >= half)),
    ];
    for (const board of boards) assert.deepEqual([solve(board), solve(board, { seed: 1 })], [null, null]);
  }
});

test("a blocked quarter of the board, in a corner or spread by parity, leaves no solution", () => {
  for (const n of [32, 33, 40, 41, 64, 65]) {
    const [near, far] = [(i) => i < n >> 1, (i) => i >= n - (n >> 1)];
    const [even, odd] = [(i) => i % 2 === 0, (i) => i % 2 === 1];
    for (const choices of [
      [near, far],
      [even, odd],
    ]) {
      for (const [isRow, isColumn] of choices.flatMap((a) => choices.map((b) => [a, b]))) {
        const board = blockedWhere(n, (row, col) => isRow(row) && isColumn(col));
        assert.equal(solve(board), null);
      }
    }
  }
  // The first falls to the matchings, and the second only to prices.
  for (const n of [200, 101]) {
    const board = blockedWhere(n, (row, col) => row < n >> 1 && col < n >> 1);
    assert.equal(solve(board, { seed: 1 }), null);
  }
});

test("where solutions are few, every one is equally likely", () => {
  const constrained = [peacefulBoards(9, 1, 0.1), peacefulBoards(15, 0, 0.55)].map((boards) =>
    example(
      boards.filter((board) => naiveSolutions(board).length >= 4),
      45,
    ),
  );
  // By rejection; by rejection or by listing; and, with over 14 rows to fill, by listing.
  for (const board of [{ n: 8 }, ...constrained]) {
    const all = naiveSolutions(board).map(String);
    const drawn = sample(board, 20 * all.length).map(String);
    const seen = all.map((solution) => drawn.filter((other) => other === solution).length);
    assertFits(seen, Array(all.length).fill(20));
  }
});

test("where solutions are many, each square is taken about as often as in all of them", () => {
  // The smallest board that is left to the Markov chain, where its bias would show the most.
  const board = { n: 15, blocked: [[0, 0]] };
  const counts = squareCounts(board).flat().map(Number);
  const seen = counts.map(() => 0);
  for (const solution of sample(board, 600)) solution.forEach((col, row) => seen[15 * row + col]++);
  const total = counts.reduce((sum, count) => sum + count) / 15;
  const expected = counts.map((count) => (600 * count) / total);
  assertFits(seen.slice(1), expected.slice(1));
});

test("bad sizes and seeds are refused", async () => {
  assert.throws(() => solve(1001), { name: "RangeError", code: "ERR_BOARD_TOO_LARGE" });
  for (const seed of [-1, 0.5, NaN, 2 ** 53]) {
    assert.throws(() => solve(8, { seed }), { name: "RangeError", option: "seed" });
  }
  await assert.rejects(solveAsync(8, { seed: "1" }), { name: "TypeError", option: "seed" });
  assert.throws(() => solve(8, { sead: 1 }), { code: "ERR_OPTION_UNKNOWN" });
  assert.deepEqual([4, 5].map(solve), [solve(4), solve(5)]);
});
