// The async functions settle while node:test fakes the timers. tests/compat/slow has Jest and Vitest.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { api, projectDir } from "../support/installed.mjs";
import { ANSWERS, callEveryAsyncFunction } from "./support/fake-timers.mjs";

const LOADS = {
  after: () => api,
  before: () => createRequire(join(projectDir, "package.json"))("nqueens-wasm"),
};

for (const [when, load] of Object.entries(LOADS)) {
  test(`with the timers faked and the clock stopped ${when} the package is loaded`, async (t) => {
    t.mock.timers.enable();
    const { performance } = globalThis;
    globalThis.performance = { now: () => 0 };
    t.after(() => (globalThis.performance = performance));
    assert.deepEqual(await callEveryAsyncFunction(load(), (time) => t.mock.timers.tick(time)), ANSWERS);
  });
}
