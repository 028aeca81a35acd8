// Running other programs, and telling the user about it.

import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("node:child_process").SpawnSyncOptions} SpawnOptions */

/** The checkout. Programs run here unless told otherwise. */
export const root = fileURLToPath(new URL("..", import.meta.url));

/** A failure whose message says all that the user needs, so it is shown without a stack. */
export class Failure extends Error {}

/**
 * Progress goes to standard error, because `npm pack --json` builds and owns standard output.
 * @param {string} message
 */
export function say(message) {
  console.error(`==> ${message}`);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions} options
 * @returns {string} whatever standard output was piped
 */
function spawn(command, args, options) {
  const result = spawnSync(command, args, { cwd: root, maxBuffer: Infinity, ...options });
  if (result.error) throw new Failure(`Could not run ${command}: ${result.error.message}`);
  if (result.status !== 0) {
    const outcome = result.signal ?? `exit code ${result.status}`;
    const piped = [result.stdout, result.stderr].join("\n").trimEnd();
    throw new Failure(`\`${[command, ...args].join(" ")}\` failed with ${outcome}.${piped && `\n${piped}`}`);
  }
  return String(result.stdout ?? "");
}

/**
 * Runs a program in view of the user. Throws if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export function run(command, args, options) {
  spawn(command, args, { stdio: ["ignore", 2, 2], ...options });
}

/**
 * Runs a program and returns its standard output. Throws, with all that it printed, if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 * @returns {string}
 */
export function capture(command, args, options) {
  return spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options }).trim();
}

/**
 * For steps that have a fallback.
 * @template T
 * @param {() => T} step
 * @returns {T | undefined} undefined if the step ended in a `Failure`
 */
export function attempt(step) {
  try {
    return step();
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/**
 * @param {string} path
 * @returns {boolean}
 */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @returns {string | undefined} the program's full path, if it is on PATH
 */
export function which(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((directory) => join(directory, file))
    .find(isProgram);
}

/**
 * Puts a directory first on PATH, for this process and those that it starts.
 * @param {string} directory
 */
export function addToPath(directory) {
  process.env.PATH = `${directory}${delimiter}${process.env.PATH ?? ""}`;
}

/**
 * Runs the body of a script.
 * @param {() => void | Promise<void>} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Failure ? `\n${error.message}` : error);
    process.exitCode = 1;
  }
}
