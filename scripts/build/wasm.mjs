// The crate, as JavaScript modules: wasm-bindgen's glue, and the binary, as a file and as strings.

import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { attempt, capture, Failure, run } from "../shell.mjs";
import { ensureRust, WASM_TARGET } from "../tools/rust.mjs";
import { ensureWasmBindgen } from "../tools/wasm-bindgen.mjs";
import { embed, embedForNode } from "./embed.mjs";
import { holds, writeOutput } from "./output.mjs";

const CRATE = "nqueens_wasm";
const STAMP = "build/wasm/input.sha256";
/** The lines of the glue that let `using` free an object. Nothing does, and they keep bundlers from dropping unused classes. */
const DISPOSERS = /^if \(Symbol\.dispose\).*/gm;

/** @returns {string} the compiled module's path, which depends on the user's Cargo settings */
function compile() {
  // Cargo leaves out link-time optimization for a crate that it also builds as an rlib.
  const args = ["rustc", "--lib", "--crate-type=cdylib", "--release", "--target", WASM_TARGET];
  // A panic's message names its file, and a dependency's path would publish the builder's home directory.
  const remap = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`;
  args.push("--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify([remap])}`);
  const messages = attempt(() =>
    capture("cargo", [...args, "--message-format=json-render-diagnostics"], { stdio: ["ignore", "pipe", 2] }),
  );
  const path = messages
    ?.split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? [])
    .find((file) => file.endsWith(`${CRATE}.wasm`));
  if (!path) throw new Failure("The crate did not compile.");
  return path;
}

export function buildWasm() {
  ensureRust();
  const module = compile();
  const flags = ["--target", "web", "--omit-default-module-path", "--remove-producers-section"];
  // Profilers need the functions' names; users would only download them.
  if (!process.env.KEEP_WASM_NAMES) flags.push("--remove-name-section");
  // The build's scripts shape the output too, so a change to them makes it stale.
  const recipe = readdirSync(new URL(".", import.meta.url), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".mjs"))
    .map((file) => readFileSync(new URL(file, import.meta.url)));
  const inputs = Buffer.concat([readFileSync(module), ...recipe, Buffer.from(flags.join(" "))]);
  const digest = createHash("sha256").update(inputs).digest("hex");
  if (holds(STAMP, digest)) return;

  ensureWasmBindgen();
  const directory = mkdtempSync(join(tmpdir(), "nqueens-bindgen-"));
  try {
    run("wasm-bindgen", [...flags, "--out-dir", directory, module]);
    const read = (/** @type {string} */ ending) => readFileSync(join(directory, CRATE + ending));
    const binary = read("_bg.wasm");
    writeOutput(`build/wasm/${CRATE}.js`, String(read(".js")).replace(DISPOSERS, ""));
    writeOutput(`build/wasm/${CRATE}.d.ts`, String(read(".d.ts")));
    const { code, declarations } = embed(binary);
    writeOutput("build/wasm/nqueens.wasm", binary);
    writeOutput("build/wasm/binary-node.js", embedForNode(binary));
    writeOutput("build/wasm/binary.js", code);
    writeOutput("build/wasm/binary.d.ts", declarations);
    writeOutput(STAMP, digest);
  } finally {
    rmSync(directory, { recursive: true });
  }
}
