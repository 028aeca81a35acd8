// Runs the recipe of docs/long-counts.md as it is written there, on a smaller count.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bash, inspectFile, start, success, until } from "../support/command.mjs";
import { temporaryDirectory } from "../support/project.mjs";

const manual = readFileSync(new URL("../../docs/long-counts.md", import.meta.url), "utf8");
const recipe = /```sh\n(seq 64 \| parallel [^`]*)```/
  .exec(manual)[1]
  .replaceAll("64", "3")
  .replace("22", "18");

test("the GNU parallel recipe survives a killed job", async () => {
  const cwd = temporaryDirectory();
  const running = start("bash", ["-ec", recipe], { cwd });

  const part = join(cwd, "part-2.json");
  await until(running, () => existsSync(part));
  const lock = readFileSync(join(cwd, ".part-2.json.nqueens-lock"), "utf8");
  process.kill(parseInt(lock), "SIGKILL");
  assert.ok(inspectFile(part).missingShards(3).includes(2), "the job was killed before it finished");

  assert.deepEqual(await running.ended, success("666090624\n"));
  const log = () => readFileSync(join(cwd, "jobs.log"), "utf8");
  const [heading, ...jobs] = log()
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  assert.deepEqual(
    jobs.map((job) => job[heading.indexOf("Exitval")]),
    ["0", "0", "0"],
  );

  const before = log();
  assert.deepEqual(await bash(recipe, { cwd }), success("666090624\n"));
  assert.equal(log(), before, "no job ran again");
});
