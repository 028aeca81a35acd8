// Writing build products, so that a test, the server or another build never reads half a file.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../shell.mjs";

/**
 * @param {string} path relative to the checkout
 * @param {string} text
 * @returns {boolean} whether the file holds exactly that text
 */
export function holds(path, text) {
  const file = join(root, path);
  return existsSync(file) && readFileSync(file, "utf8") === text;
}

/**
 * @param {string} path relative to the checkout
 * @param {string} text made executable if it starts with `#!`
 */
export function writeOutput(path, text) {
  if (holds(path, text)) return;
  const file = join(root, path);
  const draft = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(draft, file);
}
