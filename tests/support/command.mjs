// Runs the installed `nqueens` command.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { api, cliPath, projectDir } from "./installed.mjs";
import { temporaryDirectory } from "./project.mjs";

/** Starts a program with `nqueens` on its PATH. `ended` gives `{status, signal, stdout, stderr}`. */
export function start(program, args, { cwd, input = "" } = {}) {
  const PATH = join(projectDir, "node_modules/.bin") + delimiter + process.env.PATH;
  const child = spawn(program, args, { cwd, env: { ...process.env, PATH } });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  }
  child.stdin.on("error", () => {}); // The program need not read all of it.
  if (input !== null) child.stdin.end(input);
  const ended = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status, signal) => resolve({ status, signal, ...output }));
  });
  return { child, output, ended };
}

/** The arguments are one string, split at spaces. */
export function startCommand(args, { nodeFlags = [], ...options } = {}) {
  return start(process.execPath, [...nodeFlags, cliPath, ...args.split(" ").filter(Boolean)], options);
}

export const nqueens = (args, options) => startCommand(args, options).ended;
export const bash = (script, options) => start("bash", ["-o", "pipefail", "-c", script], options).ended;
export const success = (stdout) => ({ status: 0, signal: null, stdout, stderr: "" });

/** What a checkpoint file holds, or undefined before it exists. A damaged one throws. */
export function inspectFile(path) {
  try {
    return api.inspectCheckpoint(readFileSync(path, "utf8"));
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
  }
}

/** Waits for a condition, and fails if the started program ends first. */
export async function until({ child, output }, condition) {
  while (!condition()) {
    if (child.exitCode !== null || child.signalCode !== null)
      throw new Error(`It ended early: ${output.stderr}`);
    await sleep(5);
  }
}

/** A script for `--require` that runs a statement after the first save in its directory, which it copies to first-save.json. */
export const afterFirstSave = (statement) => `const fs = require("node:fs"), { renameSync } = fs;
  fs.renameSync = (from, to) => {
    renameSync(from, to);
    if (fs.existsSync("first-save.json")) return;
    fs.copyFileSync(to, "first-save.json");
    ${statement};
  };
  require("node:module").syncBuiltinESMExports();`;

/** A count that outlasts any test. */
export const LONG = "21 --workers 1 --checkpoint c.json";

/** A new directory in which to run the command. What is still running at the test's end is killed. */
export function workspace(t) {
  const cwd = temporaryDirectory();
  const run = (args, input) => nqueens(args, { cwd, input });
  return {
    cwd,
    run,
    file: join(cwd, "c.json"),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    start(args, nodeFlags) {
      const started = startCommand(args, { cwd, nodeFlags });
      t.after(() => started.child.kill("SIGKILL"));
      return started;
    },
    /** The one JSON document that a run prints, which must exit with this status. */
    async json(args, { status = 0, input } = {}) {
      const result = await run(`${args} --json`, input);
      assert.equal(result.status, status, `${args}: ${result.stderr}`);
      return JSON.parse(result.stdout);
    },
    async fails(args, message) {
      const { status, stdout, stderr } = await run(args);
      assert.deepEqual([status, stdout], [1, ""], args);
      assert.match(stderr, message);
    },
  };
}

export async function checkpointOf(problem, options) {
  let last;
  await api.countAsync(problem, { ...options, onCheckpoint: (text) => (last = text) });
  return last;
}

/** The checkpoint with its first subtotal raised. */
export function forged(checkpoint, excess) {
  return resealed(checkpoint, ({ done }) => (done[0][2] = String(BigInt(done[0][2]) + excess)));
}

/** The checkpoint after `edit` has changed its fields, under a checksum that matches. */
export function resealed(checkpoint, edit) {
  const fields = JSON.parse(checkpoint);
  delete fields.checksum;
  edit(fields);
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(JSON.stringify(fields)))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return JSON.stringify({ ...fields, checksum: hash.toString(16).padStart(16, "0") });
}
