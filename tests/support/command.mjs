// Runs the installed `nqueens` command.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { api, cliPath, projectDir } from "./installed.mjs";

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
export function startCommand(args, options) {
  return start(process.execPath, [cliPath, ...args.split(" ").filter(Boolean)], options);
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
