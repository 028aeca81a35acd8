// Writing build products, so that a test, the server or another build never reads half a file.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../shell.mjs";

/**
 * @param {string} path relative to the checkout
 * @param {string | Buffer} contents
 * @returns {boolean} whether the file holds exactly that
 */
export function holds(path, contents) {
  const file = join(root, path);
  return existsSync(file) && readFileSync(file).equals(Buffer.from(contents));
}

/**
 * @param {string} path relative to the checkout
 * @param {string | Buffer} contents made executable if it starts with `#!`
 */
export function writeOutput(path, contents) {
  if (holds(path, contents)) return;
  const file = join(root, path);
  const draft = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, contents, { mode: String(contents).startsWith("#!") ? 0o755 : 0o644 });
  renameSync(draft, file);
}
