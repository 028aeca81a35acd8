import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import threads from "node:worker_threads";
import { api, projectDir } from "../support/installed.mjs";
import { known } from "./support/oracle.mjs";

const { countAsync, inspectCheckpoint } = api;

/** Watches the workers started during a test. `sabotage` sees each request for units before its worker does. */
function watchWorkers(t, sabotage = () => {}) {
  const { Worker } = threads;
  const seen = { started: 0, running: 0 };
  threads.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      seen.started++;
      seen.running++;
      this.on("exit", () => seen.running--);
    }
    postMessage(request) {
      if ("from" in request) sabotage(this, request);
      super.postMessage(request);
    }
  };
  t.after(() => (threads.Worker = Worker));
  return seen;
}

test("workers share a count, report steady progress, and are gone afterwards", async (t) => {
  const workers = watchWorkers(t);
  const reports = [];
  assert.equal(
    await countAsync(18, { workers: 3, onProgress: (report) => reports.push(report) }),
    known[18].all,
  );
  assert.deepEqual(workers, { started: 3, running: 0 });
  assert.ok(reports.length > 1);
  reports.slice(1).forEach((report, i) => {
    assert.ok(report.fraction >= reports[i].fraction && report.partial >= reports[i].partial);
    assert.ok(reports[i].fraction < 1 && (reports[i].secondsLeft === null || reports[i].secondsLeft > 0));
  });
  assert.deepEqual(reports.at(-1), { fraction: 1, partial: known[18].all, secondsLeft: 0 });
});

test("small boards start no workers", async (t) => {
  const workers = watchWorkers(t);
  for (let n = 0; n <= 12; n++) assert.equal(await countAsync(n, { workers: 4 }), known[n].all);
  assert.equal(workers.started, 0);
});

test("calls may overlap", async () => {
  const calls = [
    [17, "join"],
    [14, "backtrack"],
    [16, "auto"],
    [8, "auto"],
    [17, "auto"],
  ];
  const counts = await Promise.all(calls.map(([n, method]) => countAsync(n, { method, workers: 2 })));
  assert.deepEqual(
    counts,
    calls.map(([n]) => known[n].all),
  );
});

test("an abort rejects with its reason and stops the workers, on any size", async (t) => {
  const workers = watchWorkers(t);
  for (const n of [20, 24, 32]) {
    const controller = new AbortController();
    const onProgress = () => controller.abort(`enough of ${n}`);
    await assert.rejects(
      countAsync(n, { workers: 2, signal: controller.signal, onProgress }),
      (reason) => reason === `enough of ${n}`,
    );
  }
  assert.deepEqual(workers, { started: 6, running: 0 });
  await assert.rejects(countAsync(20, { signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.equal(workers.started, 6);
});

test("a callback that throws ends the count with its error", async (t) => {
  const workers = watchWorkers(t);
  const fail = () => assert.fail("from the callback");
  await assert.rejects(countAsync(20, { onProgress: fail }), /from the callback/);
  await assert.rejects(countAsync(20, { onCheckpoint: fail }), /from the callback/);
  assert.equal(workers.running, 0);
});

test("the units of a worker that dies are done again", async (t) => {
  let requests = 0;
  const workers = watchWorkers(t, (worker) => [2, 5, 9].includes(++requests) && worker.terminate());
  assert.equal(await countAsync(17, { workers: 2 }), known[17].all);
  assert.deepEqual(workers, { started: 5, running: 0 });
});

test("a unit that kills every worker gives a rejection, and a checkpoint without it", async (t) => {
  const workers = watchWorkers(t, (worker, request) => {
    if (request.from === 0) request.to = -1; // The engine throws.
  });
  let checkpoint;
  const options = { workers: 2, onCheckpoint: (text) => (checkpoint = text) };
  await assert.rejects(countAsync(17, options), /a worker failed 4 times at unit 0: .*out of range/);
  assert.equal(workers.running, 0);
  assert.equal(inspectCheckpoint(checkpoint).missing[0][0], 0);
});

test("where no worker starts, the calling thread counts in slices", async (t) => {
  t.mock.method(threads, "Worker", function () {
    throw new Error("forbidden");
  });
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  t.after(() => clearInterval(timer));
  assert.equal(await countAsync(17), known[17].all);
  assert.ok(turns > 3);
  await assert.rejects(countAsync(32, { signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
});

test("importing compiles nothing, and Node exits by itself after a count", () => {
  const script = `
    const { Module } = WebAssembly;
    WebAssembly.Module = undefined;
    const { countAsync } = await import("nqueens-wasm");
    WebAssembly.Module = Module;
    console.log(String(await countAsync(17, { workers: 2 })));`;
  const options = { cwd: projectDir, encoding: "utf8", timeout: 50_000 };
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], options),
    `${known[17].all}\n`,
  );
});
