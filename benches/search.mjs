// The questions that need no exact count: large boards, puzzles and estimates.

import { library } from "./library.mjs";
import { figure, header, known, row } from "./race.mjs";

/** Monte Carlo estimates by Zhang and Ma, arXiv 0808.4003. */
const PUBLISHED = new Map([
  [50, 2.456e44],
  [100, 2.392e117],
]);

/**
 * The cases differ by luck, so each has several seeds, and the slowest is shown too.
 * @param {string} title
 * @param {(seed: number) => () => unknown} prepare gives the call to time
 */
function timeSeeds(title, prepare, seeds = 9) {
  const times = Array.from({ length: seeds }, (_, seed) => {
    const call = prepare(seed);
    const start = performance.now();
    call();
    return performance.now() - start;
  }).sort((a, b) => a - b);
  row(title, times[seeds >> 1], times[seeds - 1]);
}

/**
 * @param {number} n
 * @param {(row: number, col: number) => boolean} test
 * @returns {[number, number][]}
 */
function squaresWhere(n, test) {
  const indices = Array.from({ length: n * n }, (_, i) => i).filter((i) => test(Math.floor(i / n), i % n));
  return indices.map((i) => [Math.floor(i / n), i % n]);
}

/**
 * A board with a solution: some of its queens are placed, and some other squares are blocked.
 * @param {import("./library.mjs").Api} api
 * @param {number[]} recipe n, the share of the queens placed, and the share of the squares blocked
 * @param {number} seed
 */
function planted(api, [n, placed, blocked], seed) {
  let state = 1850 * (seed + 1);
  const random = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
  const solution = api.solve(n, { seed }) ?? [];
  const queens = [...solution.entries()];
  while (queens.length > placed * n) queens.splice(Math.floor(random() * queens.length), 1);
  return { n, queens, blocked: squaresWhere(n, (row, col) => solution[row] !== col && random() < blocked) };
}

export async function solving() {
  const api = await library();
  header("call", "median ms", "slowest ms");
  for (const [placed, blocked] of [0, 0.1, 0.4, 0.95].map((share) => [share, 0]).concat([[0, 0.5]])) {
    timeSeeds(`n = 1000, ${100 * placed}% placed, ${100 * blocked}% blocked`, (seed) => {
      const board = planted(api, [1000, placed, blocked], seed);
      return () => {
        const queens = [...(api.solve(board) ?? []).entries(), ...board.queens];
        if (queens.length < 1000 || api.conflicts({ ...board, queens }).length > 0) throw new Error("Wrong.");
      };
    });
  }
  /** @type {[number, string, (row: number, col: number) => boolean][]} */
  const impossible = [
    [64, "one colour", (row, col) => (row + col) % 2 === 1],
    [1000, "one colour", (row, col) => (row + col) % 2 === 1],
    [32, "a 16 × 16 corner", (row, col) => row < 16 && col < 16],
    [33, "a 16 × 16 corner", (row, col) => row < 16 && col < 16],
  ];
  for (const [n, name, isBlocked] of impossible) {
    const board = { n, blocked: squaresWhere(n, isBlocked) };
    timeSeeds(`n = ${n}, ${name} blocked`, () => () => {
      if (api.solve(board) !== null) throw new Error("Wrong.");
    });
  }
  for (const n of [8, 16, 100, 1000]) {
    timeSeeds(`\`solve(${n}, { seed })\``, (seed) => () => api.solve(n, { seed }));
  }
  for (const n of [16, 32]) {
    for (const clues of /** @type {const} */ (["queens", "blocked"])) {
      timeSeeds(`\`puzzle(${n})\`, ${clues}`, (seed) => () => api.puzzle(n, { seed, clues }));
    }
  }
}

/** Ten seconds on all cores, for each size. */
export async function estimates() {
  const api = await library();
  header("n", "error after 1 s", "after 10 s", "log10", "over the published value");
  for (const n of [27, 50, 100, 256]) {
    let early = NaN;
    const { log10, relativeError } = await api.estimateCount(n, {
      seconds: 10,
      onProgress: ({ fraction, estimate }) => fraction <= 0.1 && (early = estimate.relativeError),
    });
    const published = n <= 27 ? Number(known(n).all) : PUBLISHED.get(n);
    const errors = [early, relativeError].map((error) => (isNaN(error) ? "" : `${figure(100 * error)}%`));
    row(n, ...errors, log10.toFixed(3), published ? (10 ** log10 / published).toFixed(3) : "");
  }
}

/** The share of estimates within two errors of the exact count. It does not depend on the machine. */
export async function honesty() {
  const SEEDS = 200;
  const RUNS = [8, 32];
  const api = await library();
  header("n", "placed", "blocked", ...RUNS.map((runs) => `${runs} runs`));
  // prettier-ignore
  for (const recipe of [[8, 0, 0], [16, 0, 0], [27, 0, 0], [16, 0.25, 0], [32, 0.5, 0], [14, 0, 0.3], [18, 0, 0.6]]) {
    const [n, placed, blocked] = recipe;
    const board = planted(api, recipe, 1);
    const exact = placed + blocked > 0 ? await api.countAsync(board) : known(n).all;
    const shares = [];
    for (const runs of RUNS) {
      let within = 0;
      for (let seed = 0; seed < SEEDS; seed++) {
        const { log10, relativeError } = await api.estimateCount(board, { runs, seed });
        if (Math.abs(Number(exact) / 10 ** log10 - 1) <= 2 * relativeError) within++;
      }
      shares.push(`${figure((100 * within) / SEEDS)}%`);
    }
    row(n, `${100 * placed}%`, `${100 * blocked}%`, ...shares);
  }
}
