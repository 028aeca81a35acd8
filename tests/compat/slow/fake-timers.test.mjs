// The async functions settle under the fake timers of Jest and Vitest, which also stop the clock.

import { test } from "node:test";
import { capture } from "../../../scripts/shell.mjs";
import { ANSWERS, callEveryAsyncFunction } from "../../package/support/fake-timers.mjs";
import { createProject, packedTarball, writeFiles } from "../../support/project.mjs";

const PACKAGES = ["jest@30.5.2", "jest-environment-jsdom@30.5.2", "vitest@4.1.12"];
const project = createProject([packedTarball(), ...PACKAGES]);

const JEST = ["node_modules/jest/bin/jest.js", "--no-cache", "--runInBand"];
const VITEST = ["node_modules/vitest/vitest.mjs", "run", "--globals", "--no-file-parallelism"];

/** For each runner: its command, the global that has its timers, and how a test loads the package. */
const RUNNERS = {
  "jest-node": [[...JEST, "--env=node"], "jest", 'require("nqueens-wasm")'],
  "jest-jsdom": [[...JEST, "--env=jsdom"], "jest", 'require("nqueens-wasm")'],
  "vitest-node": [[...VITEST, "--environment=node"], "vi", 'await import("nqueens-wasm")'],
  "vitest-jsdom": [[...VITEST, "--environment=jsdom"], "vi", 'await import("nqueens-wasm")'],
};

for (const [name, [command, timers, load]] of Object.entries(RUNNERS)) {
  test(`${name}, with timers faked before the package is loaded, and after`, () => {
    const [faking, loading] = [`${timers}.useFakeTimers();`, `const api = ${load};`];
    const testAfter = (...steps) => `
      test("settles", async () => {
        ${steps.join("\n")}
        const answers = await (${callEveryAsyncFunction})(api, (time) => ${timers}.advanceTimersByTime(time));
        expect(answers).toEqual(${JSON.stringify(ANSWERS)});
      }, 100_000);`;
    writeFiles(project, {
      [`${name}/before.test.js`]: testAfter(faking, loading),
      [`${name}/after.test.js`]: testAfter(loading, faking),
    });
    // A runner fails if a test does, or if it finds none, and `capture` then throws.
    capture(process.execPath, [...command, `${name}/`], { cwd: project, timeout: 240_000 });
  });
}
