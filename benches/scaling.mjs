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
 * and its tables. The slowest one is thus a bound on the time with 64 workers.
 * @param {Settings} settings
 */
export async function shards({ sizes, rounds }) {
  const count = 64;
  header(
    "n",
    "one run, s",
    "mean shard, s",
    "slowest / mean",
    "all shards / one run",
    "the same, without Node's start",
    "speed-up on 64 cores",
  );
  for (const n of sizes) {
    /** @type {Parameters<typeof race>[0]} */
    const entries = Array.from({ length: count }, (_, i) => [
      ours("countAsync", n, { workers: 1, plan: "colours-1", shard: { index: i + 1, count } }),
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

/** Times the first units, which the plan spreads evenly over the count, and scales them up. */
export async function large() {
  const { initSync, Job } = await import("../build/wasm/nqueens_wasm.js");
  const { wasmBytes } = await import("../build/wasm/binary.js");
  const { memory } = initSync({ module: new WebAssembly.Module(wasmBytes()) });
  header(
    "n",
    "units",
    "sampled",
    "slowest unit, s",
    "estimate, s",
    "standard error",
    "estimateSeconds",
    "wasm MB",
  );
  for (const [n, seconds] of [
    [23, 12],
    [24, 15],
    [25, 20],
    [26, 40],
    [27, 40],
    [28, 80],
  ]) {
    const task = Job.count(new Float64Array([n]), "colours", "any");
    const units = task.units();
    const times = [];
    for (let unit = 0, spent = 0; spent < seconds; unit++) {
      const start = performance.now();
      while (task.advance(unit, unit + 1) === unit);
      times.push((performance.now() - start) / 1000);
      spent += times[unit];
    }
    const mean = times.reduce((sum, time) => sum + time) / times.length;
    const variance = times.reduce((sum, time) => sum + (time - mean) ** 2, 0) / (times.length - 1);
    const error = `${figure((100 * Math.sqrt(variance / times.length)) / mean)}%`;
    const megabytes = memory.buffer.byteLength / 2 ** 20;
    row(n, String(units), times.length, Math.max(...times), mean * units, error, task.seconds(), megabytes);
    task.free();
  }
  const [{ megabytes }] = await race([[ours("abort", 32), "TimeoutError"]], 1);
  console.log(`\ncountAsync(32), aborted after 3 s: the whole process peaked at ${figure(megabytes)} MB.`);
}
