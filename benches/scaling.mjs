// Dividing the work: workers, shards, and the sizes that can only be sampled.

import { availableParallelism } from "node:os";
import { figure, header, known, ours, race, row } from "./race.mjs";

/** @typedef {import("./run.mjs").Settings} Settings */

/** @param {Settings} settings */
export async function workers({ sizes, rounds }) {
  header(
    "n",
    "one worker, s",
    `${availableParallelism()} workers, s`,
    "ratio",
    "peak MB, one",
    "peak MB, all",
  );
  for (const n of sizes) {
    const [one, all] = await race(
      [{ workers: 1 }, {}].map((options) => [ours("countAsync", n, options), known(n).all]),
      rounds,
    );
    row(n, one.seconds, all.seconds, one.seconds / all.seconds, one.megabytes, all.megabytes);
  }
}

/**
 * Each shard is a fresh process, and pays for all that a worker repeats: its start, compilation, the plan
 * and its tables. The slowest one is thus a bound on the time with 16 workers.
 * @param {Settings} settings
 */
export async function shards({ sizes, rounds }) {
  const count = 16;
  header(
    "n",
    "one run, s",
    "mean shard, s",
    "slowest / mean",
    "all shards / one run",
    "the same, without Node's start",
    "speed-up on 16 cores",
  );
  for (const n of sizes) {
    /** @type {Parameters<typeof race>[0]} */
    const entries = Array.from({ length: count }, (_, i) => [
      ours("countAsync", n, { workers: 1, shard: { index: i + 1, count } }),
      null,
    ]);
    const [whole, ...parts] = await race(
      [[ours("countAsync", n, { workers: 1 }), known(n).all], ...entries],
      rounds,
    );
    if (parts.reduce((sum, part) => sum + BigInt(part.answer), 0n) !== BigInt(whole.answer)) {
      throw new Error("The shards do not sum to the whole.");
    }
    const total = parts.reduce((sum, part) => sum + part.wall, 0);
    const slowest = Math.max(...parts.map((part) => part.wall));
    const slowestCall = Math.max(...parts.map((part) => part.seconds));
    row(
      n,
      whole.wall,
      total / count,
      (slowest * count) / total,
      total / whole.wall,
      parts.reduce((sum, part) => sum + part.seconds, 0) / whole.seconds,
      whole.seconds / slowestCall,
    );
  }
}

/** Times evenly spread runs of units through the engine itself, and scales them up. */
export async function large() {
  const { initSync, Task } = await import("../build/wasm/nqueens_wasm.js");
  const { wasmBytes } = await import("../build/wasm/binary.js");
  const { memory } = initSync({ module: new WebAssembly.Module(wasmBytes()) });
  const samples = 48;
  header(
    "n",
    "units",
    "sampled",
    "slowest unit, s",
    "estimate, s",
    "standard error",
    "sampled total / published",
    "wasm MB",
  );
  for (const [n, run] of [
    [20, 48],
    [21, 16],
    [22, 8],
    [23, 2],
    [24, 1],
  ]) {
    const task = Task.count(new Float64Array([n]), "join", "any");
    const units = task.units();
    const times = [];
    let slowest = 0;
    let found = 0n;
    for (let i = 0; i < samples; i++) {
      let unit = Math.floor(((i + 0.5) * units) / samples);
      task.advance(unit, ++unit); // Builds the tables that the next units share, as in a real count.
      task.takeTotals();
      const start = performance.now();
      for (const end = unit + run; unit < end; unit++) {
        const before = performance.now();
        task.advance(unit, unit + 1);
        slowest = Math.max(slowest, performance.now() - before);
      }
      times.push((((performance.now() - start) / 1000) * units) / run);
      found += task.takeTotals()[0];
    }
    task.free();
    const mean = times.reduce((sum, time) => sum + time) / samples;
    const error = Math.sqrt(
      times.reduce((sum, time) => sum + (time - mean) ** 2, 0) / (samples - 1) / samples,
    );
    const share = (Number(found) * units) / (samples * run) / Number(known(n).all);
    row(
      n,
      String(units),
      String(samples * run),
      slowest / 1000,
      mean,
      `${figure((100 * error) / mean)}%`,
      share,
      memory.buffer.byteLength / 2 ** 20,
    );
  }
  const [{ megabytes }] = await race([[ours("abort", 32), "TimeoutError"]], 1);
  console.log(`\ncountAsync(32), aborted after 3 s: the whole process peaked at ${figure(megabytes)} MB.`);
}
