import assert from "node:assert/strict";
import { test } from "node:test";
import { api } from "../support/installed.mjs";
import { seeded } from "../support/random.mjs";
import { known, naiveSolutions, peacefulBoard, smallBoard } from "./support/oracle.mjs";

const { count, countAsync, countSymmetric, estimateSeconds, squareCounts, squareCountsAsync, totalNQueens } =
  api;
const METHODS = ["auto", "backtrack", "join"];

test("empty boards have the published counts", () => {
  for (let n = 0; n <= 18; n++) assert.equal(count(n), known[n].all, `n = ${n}`);
  for (let n = 0; n <= 15; n++) {
    assert.equal(count(n, { method: "backtrack" }), known[n].all, `n = ${n}`);
    assert.equal(count({ n }, { method: "join" }), known[n].all, `n = ${n}`);
    assert.equal(totalNQueens(n), Number(known[n].all));
  }
});

test("symmetry classes and symmetric solutions have the published counts", async () => {
  for (let n = 0; n <= 16; n++) {
    assert.equal(count(n, { fundamental: true }), known[n].fundamental, `n = ${n}`);
    assert.equal(await countAsync(n, { fundamental: true }), known[n].fundamental, `n = ${n}`);
  }
  for (let n = 0; n <= 21; n++) {
    assert.deepEqual(countSymmetric(n), { halfTurn: known[n].halfTurn, quarterTurn: known[n].quarterTurn });
  }
});

test("random boards agree with the oracle", async () => {
  const random = seeded(11);
  for (let round = 0; round < 300; round++) {
    const board = smallBoard(random);
    const solutions = naiveSolutions(board);
    const note = JSON.stringify(board);
    for (const method of METHODS) assert.equal(count(board, { method }), BigInt(solutions.length), note);
    assert.equal(await countAsync(board, { method: random.pick(METHODS) }), BigInt(solutions.length), note);

    const grid = Array.from({ length: board.n }, () => Array(board.n).fill(0n));
    for (const solution of solutions) solution.forEach((col, row) => grid[row][col]++);
    assert.deepEqual(squareCounts(board), grid, note);
    assert.deepEqual(await squareCountsAsync(board), grid, note);
  }
});

test("large boards with many queens agree with the oracle", () => {
  const random = seeded(12);
  let total = 0;
  for (const n of [19, 20, 21, 22, 23, 24, 31, 32]) {
    const board = peacefulBoard(random, n, n - 13, 0.01);
    const expected = naiveSolutions(board).length;
    for (const method of METHODS)
      assert.equal(count(board, { method }), BigInt(expected), JSON.stringify(board));
    total += expected;
  }
  assert.ok(total > 100);
});

test("the methods agree on boards too large for the oracle", () => {
  const random = seeded(13);
  for (const [n, queens, share] of [
    [15, 1, 0],
    [20, 5, 0],
    [24, 8, 0],
    [30, 13, 0],
    [18, 0, 0.42],
  ]) {
    const board = peacefulBoard(random, n, queens, share);
    const expected = count(board, { method: "backtrack" });
    assert.ok(expected > 0n);
    assert.equal(count(board, { method: "join" }), expected, JSON.stringify(board));
  }
});

test("the first row's counts are the published ones", () => {
  assert.deepEqual(squareCounts(8)[0], [4, 8, 16, 18, 18, 16, 8, 4].map(BigInt)); // OEIS A059963
  assert.deepEqual(squareCounts(10)[0], [64, 48, 65, 93, 92, 92, 93, 65, 48, 64].map(BigInt));
  assert.deepEqual(squareCounts(0), []);
});

test("counts by square match a count with a queen there, in workers too", async () => {
  const random = seeded(14);
  for (const board of [{ n: 14 }, { n: 15 }, { n: 15, queens: [[3, 3]] }, { n: 14, blocked: [[0, 1]] }]) {
    const reports = [];
    const grid = await squareCountsAsync(board, { workers: 2, onProgress: (report) => reports.push(report) });
    assert.deepEqual(reports.at(-1), { fraction: 1, partial: count(board), secondsLeft: 0 });
    for (let round = 0; round < 25; round++) {
      const [row, col] = [random.int(board.n), random.int(board.n)];
      assert.equal(grid[row][col], count({ ...board, queens: [...(board.queens ?? []), [row, col]] }));
    }
  }
});

test("estimates grow with the board and favour the better method", () => {
  for (let n = 12; n < 32; n++) assert.ok(estimateSeconds(n) < estimateSeconds(n + 1), `n = ${n}`);
  assert.equal(estimateSeconds(18), estimateSeconds(18, { method: "join" }));
  assert.ok(estimateSeconds(18, { method: "backtrack" }) > 50 * estimateSeconds(18));
  assert.equal(estimateSeconds(25, { method: "join" }), Infinity);
});
