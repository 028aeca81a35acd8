// Running the exercise in a command-line runtime.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFiles } from "../support/project.mjs";
import { assertReport, EXERCISE, IMPORT, REQUIRE } from "./exercise.mjs";

export const PRINT_REPORT = `${EXERCISE}.then((report) => console.log(JSON.stringify(report)));`;

/** The program must print a good report and no warning, and then exit by itself. */
export function assertProgramReports(project, [program, ...args]) {
  // On a slow machine the count looks for a GPU, and Deno's Vulkan drivers complain where no desktop has set this.
  const desktop = { XDG_RUNTIME_DIR: project };
  const env = { ...desktop, ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd: project,
    env,
    encoding: "utf8",
    timeout: 120_000,
  });
  assert.ifError(error);
  assert.equal(stderr, "");
  assert.equal(status, 0);
  assertReport(JSON.parse(stdout));
}

/** Subtests of `t` that load the package both ways. `command` runs the file whose name follows it. */
export async function testImportAndRequire(t, project, command) {
  for (const [way, file, load] of [
    ["import", "main.mjs", IMPORT],
    ["require", "main.cjs", REQUIRE],
  ]) {
    writeFiles(project, { [file]: `${load}\n${PRINT_REPORT}` });
    await t.test(`by ${way}`, () => assertProgramReports(project, [...command, file]));
  }
}
