// What every runtime and bundler is asked to do, and what it must report.

import assert from "node:assert/strict";

/**
 * Runs inside the runtime under test, as source text, so it may use nothing from this file.
 * It watches the workers, because a count that fell back to the calling thread would be right too.
 */
async function exercise({ count, countAsync, solve }) {
  const workers = [];
  const watched = (Base) =>
    class extends Base {
      constructor(...args) {
        super(...args);
        const record = { messages: 0, terminated: false };
        workers.push(record);
        this[this.on ? "on" : "addEventListener"]("message", () => record.messages++);
        this.terminate = () => {
          record.terminated = true;
          return Base.prototype.terminate.call(this);
        };
      }
    };
  const threads = globalThis.process?.getBuiltinModule("node:worker_threads");
  if (threads) threads.Worker = watched(threads.Worker);
  else globalThis.Worker = watched(globalThis.Worker);

  const backtracked = count(8, { method: "backtrack" });
  const joined = count(13, { method: "join" });
  const coloured = count(13, { method: "colours" });
  let timerTurns = 0;
  const timer = setInterval(() => timerTurns++, 1);
  // Large enough that the first worker cannot finish before the second has started.
  const total = await countAsync(18, { workers: 2 }).finally(() => clearInterval(timer));
  return {
    counts: [backtracked, joined, coloured, total].map((value) => `${typeof value} ${value}`),
    seeded: solve(20, { seed: 1 }).join(),
    // A worker's first message only says that it is ready.
    busyWorkers: workers.filter(({ messages }) => messages > 1).length,
    workersLeft: workers.filter(({ terminated }) => !terminated).length,
    yielded: timerTurns >= 10,
  };
}

/** An expression for a promise of the report. What `IMPORT` names must be in scope. */
export const EXERCISE = `(${exercise})({ count, countAsync, solve })`;

export const importFrom = (specifier) => `import { count, countAsync, solve } from "${specifier}";`;
export const IMPORT = importFrom("nqueens-wasm");
export const REQUIRE = 'const { count, countAsync, solve } = require("nqueens-wasm");';

/** What `solve(20, { seed: 1 })` gives everywhere. */
export const SEEDED_SOLUTION = "7,12,18,3,19,11,8,2,13,1,14,0,5,9,4,16,10,15,17,6";

export function assertReport(report, { busyWorkers = 2 } = {}) {
  const counts = ["bigint 92", "bigint 73712", "bigint 73712", "bigint 666090624"];
  assert.deepEqual(report, { counts, seeded: SEEDED_SOLUTION, busyWorkers, workersLeft: 0, yielded: true });
}
