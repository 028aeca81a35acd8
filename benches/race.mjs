// Runs programs in turn, each time in a fresh process, checks every answer, and keeps each one's best.

import { execFileSync, execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Result
 * @property {string} answer
 * @property {number} seconds the time of the call itself
 * @property {number} [wall] the time of the whole process
 * @property {number} [megabytes] the process's peak resident memory
 *
 * @typedef {() => Result | Promise<Result>} Program
 */

const KNOWN = readFileSync(new URL("../tests/fixtures/known-values.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => /^\d/.test(line))
  .map((line) => line.split(" "));

/** @param {number} n */
export const known = (n) => ({ all: KNOWN[n][1], fundamental: KNOWN[n][2] });

/**
 * @param {() => string} run
 * @returns {[output: string, seconds: number]}
 */
function timed(run) {
  const start = performance.now();
  return [run(), (performance.now() - start) / 1000];
}

/**
 * One of the calls in once.mjs.
 * @param {string} call
 * @param {number} n
 * @param {object} [options]
 * @returns {() => Result}
 */
export function ours(call, n, options = {}) {
  const args = [
    fileURLToPath(new URL("once.mjs", import.meta.url)),
    call,
    String(n),
    JSON.stringify(options),
  ];
  return () => {
    const [output, wall] = timed(() => execFileSync(process.execPath, args, { encoding: "utf8" }));
    return { ...JSON.parse(output), wall };
  };
}

/**
 * Another program, which must print the count. `{n}` in its command line stands for n.
 * @param {string} command
 * @param {number} n
 * @param {boolean} timesItself whether the last number that it prints is its time in seconds
 * @returns {Program}
 */
export function theirs(command, n, timesItself) {
  return () => {
    const [output, wall] = timed(() => execSync(command.replaceAll("{n}", String(n)), { encoding: "utf8" }));
    /** @type {string[]} */
    const numbers = output.replace(/[,_']/g, "").match(/\d+(\.\d+)?/g) ?? [];
    const answer = numbers.includes(known(n).all) ? known(n).all : output.trim();
    return { answer, seconds: timesItself ? Number(numbers.at(-1)) : wall, wall };
  };
}

/**
 * @param {[program: Program, answer: string | null][]} entries an answer of null is the caller's to check
 * @param {number} rounds
 * @returns {Promise<Required<Result>[]>} the best times of each, and its most memory
 */
export async function race(entries, rounds) {
  const best = entries.map(() => ({ answer: "", seconds: Infinity, wall: Infinity, megabytes: 0 }));
  for (let round = 0; round < rounds; round++) {
    for (const [i, [program, expected]] of entries.entries()) {
      const { answer, seconds, wall = seconds, megabytes = 0 } = await program();
      if (answer !== (expected ?? answer)) throw new Error(`Expected ${expected}, but got ${answer}.`);
      best[i] = {
        answer,
        seconds: Math.min(best[i].seconds, seconds),
        wall: Math.min(best[i].wall, wall),
        megabytes: Math.max(best[i].megabytes, megabytes),
      };
    }
  }
  return best;
}

/** @param {number} value */
export const figure = (value) => String(Number(value.toPrecision(3)));

/** @param {(string | number)[]} cells one row of a Markdown table */
export function row(...cells) {
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`);
}

/** @param {string[]} titles */
export function header(...titles) {
  row(...titles);
  row(...titles.map(() => "---"));
}
