// Runs programs side by side, and prints each one's output in one piece when it ends.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { root } from "../shell.mjs";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string[]} command the program, then its arguments
 * @property {NodeJS.ProcessEnv} [env] laid over this process's
 */
/** @typedef {{step: Step, passed: boolean, seconds: number}} Outcome */

/**
 * @param {Step} step
 * @returns {Promise<Outcome>}
 */
async function runStep(step) {
  const [program, ...args] = step.command;
  const start = performance.now();
  const env = { ...process.env, ...step.env };
  const child = spawn(program, args, { cwd: root, env, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  }
  const [status] = await once(child, "close").catch((error) => {
    output += `Could not run ${program}: ${error.message}`;
    return [];
  });
  const outcome = { step, passed: status === 0, seconds: (performance.now() - start) / 1000 };
  const verdict = outcome.passed ? "passed" : "FAILED";
  console.log(`==> ${step.title} ${verdict} in ${outcome.seconds.toFixed(1)} s\n${output}`);
  return outcome;
}

/**
 * Runs every step, even if some fail.
 * @param {Step[][]} sequences these start in order, and each runs its own steps one after another
 * @param {number} atOnce
 * @returns {Promise<Outcome[]>}
 */
export async function runSteps(sequences, atOnce) {
  /** @type {Outcome[]} */
  const outcomes = [];
  const waiting = sequences.values();
  async function takeSequences() {
    for (const sequence of waiting) for (const step of sequence) outcomes.push(await runStep(step));
  }
  await Promise.all(Array.from({ length: atOnce }, takeSequences));
  return outcomes;
}
