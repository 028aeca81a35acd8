// When the scheduler opens a device, and what it does when one fails. The devices here are mocks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { internals } from "./support/internals.mjs";
import { watchWorkers } from "./support/workers.mjs";

const { checkControls, encode, schedule, startEngine, withJob, workOf } = internals;
const INFO = { name: "mock", software: false };

startEngine();

/** Counts the board with a device that answers requests by `work`, and resolves to all that was seen. */
async function scheduleWith(n, options, work) {
  const spec = ["count", encode({ n, queens: [], blocked: [] }), "colours", "colours-1"];
  const seen = { openings: [], devices: [], warnings: [], units: 0 };
  const order = {
    work: withJob(spec, (job) => workOf(job, spec)),
    openDevice: async (closed) => (seen.openings.push(closed), { info: INFO, unitsWanted: 1, work }),
    onReport: (pieces) => pieces.forEach(([from, to]) => (seen.units += to - from)),
  };
  const controls = checkControls({
    ...options,
    onDevice: (info) => seen.devices.push(info),
    onWarning: (warning) => (seen.warnings.push(warning), options.onWarning?.()),
  });
  const ranges = [[0, order.work.units]];
  await schedule({ ...order, ranges }, controls).catch((error) => (seen.error = error));
  assert.ok(seen.openings.every((closed) => closed.aborted));
  return { ...seen, openings: seen.openings.length, isWhole: seen.units === order.work.units };
}

const finish = async ({ from, to }) => ({ reached: to, begunEnd: to, pieces: [[from, to, [0n]]] });

test('under "gpu" the device is opened once and does every unit, and no worker starts', async (t) => {
  const workers = watchWorkers(t);
  const { openings, devices, isWhole } = await scheduleWith(19, { device: "gpu" }, finish);
  assert.deepEqual([openings, devices, isWhole, workers.started], [1, [INFO], true, 0]);
});

test('under "auto" a long count has the device work beside several workers', async () => {
  const stop = new AbortController();
  let requests = 0;
  const work = (request) => (++requests === 20 && stop.abort("served"), finish(request));
  const { openings, error } = await scheduleWith(24, { workers: 3, signal: stop.signal }, work);
  assert.deepEqual([openings, error], [1, "served"]);
});

test("once one request fails, the other is not waited for, and the device is dropped", async () => {
  const fault = Object.assign(new Error("fault"), { code: "ERR_GPU_FAILED" });
  const failing = () => {
    let requests = 0;
    return () => (++requests === 2 ? Promise.reject(fault) : new Promise(() => {}));
  };
  const alone = await scheduleWith(19, { device: "gpu" }, failing());
  assert.deepEqual([alone.error, alone.devices, alone.warnings, alone.units], [fault, [INFO, null], [], 0]);

  const stop = new AbortController();
  const options = { workers: 1, signal: stop.signal, onWarning: () => stop.abort("warned") };
  const beside = await scheduleWith(24, options, failing());
  assert.deepEqual([beside.error, beside.devices, beside.warnings], ["warned", [INFO, null], [fault]]);
});
