// Dividing the work: workers and shards.

import { availableParallelism } from "node:os";
import { header, known, ours, race, row } from "./race.mjs";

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
      ours("countAsync", n, { workers: 1, plan: "colours-2", shard: { index: i + 1, count } }),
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
