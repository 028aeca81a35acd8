// `node scripts/cargo.mjs ARGS...`: Cargo, with the toolchain and the test runner that the build uses.

import { main, run } from "./shell.mjs";
import { ensureRust } from "./tools/rust.mjs";
import { ensureWasmBindgen } from "./tools/wasm-bindgen.mjs";

await main(() => {
  ensureRust();
  ensureWasmBindgen();
  run("cargo", process.argv.slice(2), { stdio: "inherit" });
});
