// A long-lived process must be able to count, abort and walk away from iterators without end.

import assert from "node:assert/strict";
import { getEventListeners, once } from "node:events";
import { test } from "node:test";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { api } from "../support/installed.mjs";

const ROUNDS = 1000;
const WARM_UP_ROUNDS = 200;
const KB = 1024;

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

// The package keeps its WebAssembly memory to itself, so it is caught as it is made.
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memories.push(new WeakRef(this.exports.memory));
  }
};

let workersStarted = 0;
const liveWorkers = new Set();
process.on("worker", (worker) => {
  workersStarted++;
  liveWorkers.add(worker);
  worker.once("exit", () => liveWorkers.delete(worker));
});

/** Outlives every call, as an application's shutdown signal does. */
const lasting = new AbortController().signal;

async function countToTheEnd(round) {
  assert.equal(api.count(9, { method: round % 2 ? "join" : "backtrack" }), 352n);
  assert.equal(await api.countAsync(8, { signal: lasting }), 92n);
  assert.equal((await api.solveAsync(8, { signal: lasting })).length, 8);
  if (round % 200 === 0) assert.equal(await api.countAsync(17, { workers: 2, signal: lasting }), 95815104n);
}

/** Aborts before the workers exist, mostly; at times as they start, or once they are counting. */
async function abortCount(round) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const onProgress = ({ fraction }) => fraction > 0 && abort();
  const counting = api.countAsync(20, { workers: 2, signal: controller.signal, onProgress });
  if (round % 100 !== 0) {
    if (round % 10 === 0) await nextTurn();
    abort();
  }
  await assert.rejects(counting, { name: "AbortError" });
}

/** Leaves each kind of iterator twice: as `break` does, and by just dropping it. */
async function abandonIterators() {
  for (const open of [api.solutions, api.trace, (n) => api.solutionsAsync(n, { signal: lasting })]) {
    const closed = open(10);
    assert.equal((await closed.next()).done, false);
    await closed.return();
    assert.equal((await open(10).next()).done, false);
  }
}

async function collectGarbage() {
  // Finalizers run in a later turn, and what they release is collected by the next pass.
  for (let pass = 0; pass < 3; pass++) {
    gc();
    await sleep(1);
  }
}

/** Runs the rounds, waits until every worker has gone, and returns the bytes then in use. */
async function memoryAfter(rounds) {
  for (let round = 1; round <= rounds; round++) {
    await countToTheEnd(round);
    await abortCount(round);
    await abandonIterators();
    if (round % 100 === 0) await collectGarbage();
  }
  const signal = AbortSignal.timeout(30_000);
  await Promise.all([...liveWorkers].map((worker) => once(worker, "exit", { signal })));
  await collectGarbage();
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  const wasm = memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
  return { wasm, heapUsed, arrayBuffers, rss };
}

test("a thousand counts, aborts and abandoned iterators leave nothing behind", async (t) => {
  const before = await memoryAfter(WARM_UP_ROUNDS);
  const after = await memoryAfter(ROUNDS);

  assert.ok(workersStarted >= 20 && before.wasm > 0, "The test must see the workers and the memory.");
  assert.equal(liveWorkers.size, 0);
  assert.deepEqual(getEventListeners(lasting, "abort"), []);
  // The allowances cover compiled code and the allocators' slack.
  const allowances = { wasm: 128 * KB, heapUsed: 768 * KB, arrayBuffers: 64 * KB, rss: 96 * KB * KB };
  for (const [kind, allowance] of Object.entries(allowances)) {
    const growth = after[kind] - before[kind];
    t.diagnostic(`${kind} grew by ${Math.round(growth / KB)} KB`);
    assert.ok(growth <= allowance, `${kind} grew from ${before[kind]} to ${after[kind]} bytes.`);
  }
});
