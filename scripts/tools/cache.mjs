// The per-user cache of tools, shared by every checkout and safe to delete.

import { homedir } from "node:os";
import { join, resolve } from "node:path";

/**
 * @param {string} name a tool with its version, such as "rust-1.96.0"
 * @returns {string} the directory where that tool is kept
 */
export function cachePath(name) {
  return resolve(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "nqueens-wasm", name);
}
