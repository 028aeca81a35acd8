// Machines that cannot run the engine as they are. Each error must name the real cause.

import assert from "node:assert/strict";
import { test } from "node:test";
import { capture } from "../../scripts/shell.mjs";
import { createProject, writeFiles } from "../support/project.mjs";

const cwd = createProject();
writeFiles(cwd, {
  "main.mjs": `import { countAsync } from "nqueens-wasm";
    const report = ({ code, message }) => console.log(code, message);
    await countAsync(17, { workers: 2, onWarning: report }).then((total) => console.log(total), report);`,
});

const outputWith = (flag) => capture(process.execPath, [flag, "main.mjs"], { cwd });

test(
  "without SSE4.1, the error blames the processor",
  { skip: process.arch !== "x64" && "needs x86" },
  () => {
    const output = outputWith("--no-enable-sse4-1");
    assert.match(output, /^ERR_WASM_UNSUPPORTED .*a processor with .*SSE4\.1/);
    assert.doesNotMatch(output, /Node 20/);
  },
);

test("with WebAssembly turned off, the error says so", () => {
  assert.match(outputWith("--jitless"), /^ERR_WASM_UNSUPPORTED .*WebAssembly, which is turned off/);
});

const skip = process.platform !== "linux" && "needs Linux's limit on address space";

test(
  "under `ulimit -v`, the error gives a setting with which the count runs, on workers too",
  { skip },
  () => {
    const limited = (setting) =>
      capture("sh", ["-c", `ulimit -v 6000000; ${setting} "$0" main.mjs`, process.execPath], { cwd });
    const output = limited("");
    assert.match(output, /^ERR_OUT_OF_MEMORY .*ulimit -v/);
    assert.equal(limited(/NODE_OPTIONS=[\w-]+/.exec(output)[0]), "95815104n");
  },
);
