// A Rust toolchain that can compile to WebAssembly.

import { existsSync } from "node:fs";
import { addToPath, attempt, capture, Failure, run, say, which } from "../shell.mjs";
import { ensureCondaEnvironment, hasCondaEnvironment } from "./conda.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

const CONDA_VERSION = "1.96.0";
const CONDA_NAME = `rust-${CONDA_VERSION}`;

/** @returns {boolean} */
function hasWasmTarget() {
  const directory = attempt(() => capture("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]));
  return directory !== undefined && existsSync(directory);
}

/** @returns {boolean} whether it worked */
function addTargetWithRustup() {
  if (!which("rustup")) return false;
  say(`Adding the ${WASM_TARGET} target with rustup`);
  attempt(() => run("rustup", ["target", "add", WASM_TARGET]));
  return hasWasmTarget();
}

/** Leaves a `cargo` on PATH that has the wasm32 target. */
export function ensureRust() {
  if (hasWasmTarget()) return;
  if (!hasCondaEnvironment(CONDA_NAME)) {
    if (addTargetWithRustup()) return;
    if (!which("micromamba")) {
      throw new Failure(
        `Rust with the ${WASM_TARGET} target is needed. Install rustup and run ` +
          `\`rustup target add ${WASM_TARGET}\`, or install micromamba, and try again.`,
      );
    }
  }
  const packages = [`rust=${CONDA_VERSION}`, `rust-std-${WASM_TARGET}=${CONDA_VERSION}`];
  addToPath(ensureCondaEnvironment(CONDA_NAME, packages));
}

/** Adds rustfmt and Clippy, which rustup's minimal profile leaves out. Call `ensureRust` first. */
export function ensureRustLinters() {
  for (const [subcommand, component] of Object.entries({ fmt: "rustfmt", clippy: "clippy" })) {
    if (attempt(() => capture("cargo", [subcommand, "--version"]))) continue;
    if (!which("rustup")) throw new Failure(`Install ${component} for your Rust toolchain, and try again.`);
    say(`Adding ${component} with rustup`);
    run("rustup", ["component", "add", component]);
  }
}
