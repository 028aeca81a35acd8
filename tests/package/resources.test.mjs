// Machines that are short of memory, processors or workers.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import { test } from "node:test";
import threads from "node:worker_threads";
import { api } from "../support/installed.mjs";
import { known } from "./support/oracle.mjs";
import { inOwnProcess, watchWorkers } from "./support/workers.mjs";

const { countAsync } = api;
const GB = 2 ** 30;

/**
 * Counts the workers that a long count starts on a machine of six threads.
 * `groups` is the text of /proc/self/cgroup, and `files` are under /sys/fs/cgroup.
 */
async function workersOn(t, { total = 64 * GB, constrained = 0, groups, files = {} }, options) {
  const navigator = Object.getOwnPropertyDescriptor(globalThis, "navigator");
  delete globalThis.navigator;
  t.after(() => navigator && Object.defineProperty(globalThis, "navigator", navigator));
  t.mock.method(os, "availableParallelism", () => 6);
  t.mock.method(os, "totalmem", () => total);
  t.mock.method(process, "constrainedMemory", () => constrained);
  const texts = { ...files, "/proc/self/cgroup": groups };
  t.mock.method(
    fs,
    "readFileSync",
    (path) => texts[path.replace("/sys/fs/cgroup/", "")] ?? assert.fail("ENOENT"),
  );
  const workers = watchWorkers(t);
  const controller = new AbortController();
  const counting = countAsync(24, { ...options, signal: controller.signal });
  await new Promise(setImmediate);
  controller.abort();
  await assert.rejects(counting, { name: "AbortError" });
  return workers.started;
}

const forWorkers = (workers) => 2 * workers * (api.describeCount(24).bytes + 32 * 2 ** 20);
const version1 = (quota, folder = "cpu") => ({
  [`${folder}/cpu.cfs_quota_us`]: `${quota}\n`,
  [`${folder}/cpu.cfs_period_us`]: "100000\n",
});

/** Slurm limits the job's group, and leaves the process's own without a limit. */
const JOB = "system.slice/slurmstepd.scope/job_7";
const TASK = `${JOB}/step_0/user/task_0`;
const slurm2 = (files) => ({
  groups: `0::/${TASK}\n`,
  files: { [`${TASK}/memory.max`]: "max\n", [`${TASK}/cpu.max`]: "max 100000\n", ...files },
});
const slurm1 = (files) => ({
  groups: "5:cpuset:/other\n4:memory:/slurm/job_7/step_0\n3:cpu,cpuacct:/batch/7\n0::/\n",
  files: {
    "memory/slurm/job_7/step_0/memory.limit_in_bytes": "9223372036854771712\n",
    ...version1(-1, "cpu/batch/7"),
    ...files,
  },
});
const bytesFor = (workers) => `${forWorkers(workers)}\n`;

for (const [name, expected, machine, options] of [
  ["no limit", 6, {}],
  ["no limit, given as a huge number", 6, { constrained: 2 ** 64, files: { "cpu.max": "max 100000\n" } }],
  ["no limit, under cgroups 1", 6, { files: version1(-1) }],
  ["little memory", 3, { total: forWorkers(3.5) }],
  ["a container with little memory", 2, { constrained: forWorkers(2) }],
  ["too little memory for one", 1, { total: forWorkers(0.2) }],
  ["little memory, and a caller who insists", 4, { total: forWorkers(1) }, { workers: 4 }],
  ["a quota of 2.5 processors", 3, { files: { "cpu.max": "250000 100000\n" } }],
  ["a quota of a quarter, under cgroups 1", 1, { files: version1(25000) }],
  ["groups above that set no limit", 6, slurm2({ "system.slice/other/memory.max": bytesFor(1) })],
  ["a memory limit on a group above", 2, slurm2({ [`${JOB}/memory.max`]: bytesFor(2) })],
  ["memory throttled in a group above", 3, slurm2({ [`${JOB}/step_0/memory.high`]: bytesFor(3) })],
  [
    "a tight memory limit above a loose one",
    2,
    slurm2({ "system.slice/memory.max": bytesFor(2), [`${TASK}/memory.max`]: bytesFor(5) }),
  ],
  ["a quota on a group above", 2, slurm2({ [`${JOB}/cpu.max`]: "100000 50000\n" })],
  ["a quota on its own group", 4, slurm2({ [`${TASK}/cpu.max`]: "400000 100000\n" })],
  ["groups above that set no limit, under cgroups 1", 6, slurm1(version1(100000, "cpu/other"))],
  [
    "a memory limit on a group above, under cgroups 1",
    2,
    slurm1({ "memory/slurm/job_7/memory.limit_in_bytes": bytesFor(2) }),
  ],
  ["a quota on a group above, under cgroups 1", 3, slurm1(version1(300000, "cpu/batch"))],
  [
    "a container's group mounted as the top one, under cgroups 1",
    2,
    { groups: "4:memory:/docker/abc\n", files: { "memory/memory.limit_in_bytes": bytesFor(2) } },
  ],
]) {
  test(`workers with ${name}: ${expected}`, async (t) =>
    assert.equal(await workersOn(t, machine, options), expected));
}

/** Runs `prelude` in every worker after the first `spared`, before the package's own code. */
function tamper(t, spared, prelude) {
  const { Worker } = threads;
  threads.Worker = class extends Worker {
    constructor(source, options) {
      super(spared-- > 0 ? source : `(${prelude})();${source}`, options);
    }
  };
  t.after(() => (threads.Worker = Worker));
}

function refuseInstance() {
  WebAssembly.Instance = function () {
    throw new RangeError(
      "WebAssembly.Instance(): Out of memory: Cannot allocate Wasm memory for new instance",
    );
  };
}

/** Leaves the engine no room to grow in, so that its own allocations fail. */
function fillMemory() {
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) {
      super(...args);
      const { memory } = this.exports;
      memory.grow((448 * 2 ** 20 - memory.buffer.byteLength) / 2 ** 16);
    }
  };
}

function crash() {
  throw new Error("no thread for you");
}

for (const [prelude, code, cause] of [
  [refuseInstance, "ERR_OUT_OF_MEMORY", /Cannot allocate Wasm memory.*under ulimit -v/],
  [fillMemory, "ERR_OUT_OF_MEMORY", /ran out of memory/],
  [crash, "ERR_WORKER_START", /no thread for you/],
]) {
  for (const spared of [0, 1]) {
    test(`after ${prelude.name} in all but ${spared} of the workers, the count goes on and says why once`, async (t) => {
      tamper(t, spared, prelude);
      const warnings = [];
      const onWarning = (warning) => warnings.push(warning);
      assert.equal(await countAsync(18, { workers: 3, onWarning }), known[18].all);
      assert.deepEqual(
        warnings.map((warning) => warning.code),
        [code],
      );
      assert.match(warnings[0].message, cause);
    });
  }
}

test("a shortage is forgotten by the next count, and a warning that throws ends its own", async (t) => {
  await t.test("short", async (t) => {
    tamper(t, 0, crash);
    const onWarning = (warning) => Promise.reject(warning);
    await assert.rejects(countAsync(20, { onWarning }), { code: "ERR_WORKER_START" });
  });
  const workers = watchWorkers(t);
  assert.equal(await countAsync(18, { workers: 2, onWarning: assert.fail }), known[18].all);
  assert.equal(workers.started, 2);
});

test("where even the calling thread runs out of memory, the error says so, and small counts still work", () => {
  const outcome = inOwnProcess(
    async ({ count, countAsync }) => {
      const calls = [() => countAsync(22, { method: "join" }), async () => count(22, { method: "join" })];
      const codes = [];
      for (const call of calls) codes.push(await call().catch((error) => error.code));
      return [...codes, Number(count(8))];
    },
    ["--wasm-max-mem-pages=64"],
  );
  assert.deepEqual(outcome, ["ERR_OUT_OF_MEMORY", "ERR_OUT_OF_MEMORY", 92]);
});

test("an engine that cannot start gives the real cause, and may start later", () => {
  const outcome = inOwnProcess(({ count }) => {
    const failure = (name, refuses, error) => {
      const Real = WebAssembly[name];
      WebAssembly[name] = function (source, imports) {
        if (refuses(source)) throw error;
        return new Real(source, imports);
      };
      try {
        return count(8);
      } catch ({ code, message }) {
        return [
          code,
          /security policy/.test(message),
          /Chrome 115, Firefox 97/.test(message),
          message.includes(error.message),
        ];
      } finally {
        WebAssembly[name] = Real;
      }
    };
    return [
      failure("Instance", () => true, new RangeError("Out of memory: Cannot allocate Wasm memory")),
      failure("Module", (bytes) => bytes.length > 4096, new RangeError("disallowed on the main thread")),
      failure("Module", () => true, new WebAssembly.CompileError("Refused to compile")),
      Number(count(8)),
    ];
  });
  assert.deepEqual(outcome, [
    ["ERR_OUT_OF_MEMORY", false, false, true],
    ["ERR_WASM_UNSUPPORTED", false, true, true],
    ["ERR_WASM_FORBIDDEN", true, false, true],
    92,
  ]);
});

test("the engine's memory cannot grow past 448 MB", () => {
  const megabytes = inOwnProcess(({ count }) => {
    let memory;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...args) {
        super(...args);
        ({ memory } = this.exports);
      }
    };
    count(8);
    try {
      for (;;) memory.grow(16);
    } catch {
      return Math.ceil(memory.buffer.byteLength / 2 ** 20);
    }
  });
  assert.equal(megabytes, 448);
});
