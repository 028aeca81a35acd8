// The wasm-bindgen command and its test runner, which must match the crate's version exactly.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { addToPath, attempt, capture, Failure, root, run, say } from "../shell.mjs";
import { cachePath } from "./cache.mjs";

/** @returns {string} */
function lockedVersion() {
  const lockFile = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lockFile)?.[1];
  if (!version) throw new Failure("Cargo.lock does not list wasm-bindgen.");
  return version;
}

/**
 * @param {string} version
 * @returns {boolean}
 */
function isOnPath(version) {
  return ["wasm-bindgen", "wasm-bindgen-test-runner"].every(
    (program) => attempt(() => capture(program, ["--version"]))?.split(" ")[1] === version,
  );
}

/** Leaves both programs on PATH. Call `ensureRust` first. */
export function ensureWasmBindgen() {
  const version = lockedVersion();
  const prefix = cachePath(`wasm-bindgen-${version}`);
  addToPath(join(prefix, "bin"));
  if (isOnPath(version)) return;

  say(`Compiling wasm-bindgen ${version} into ${prefix} (a few minutes, once)`);
  // Unoptimised, it compiles in a third of the time and still handles this module in a moment.
  const profile = ["--debug", "--config", "profile.dev.debug=0"];
  run("cargo", [
    "install",
    "wasm-bindgen-cli",
    "--version",
    version,
    "--force",
    "--root",
    prefix,
    ...profile,
  ]);
}
