// Cloudflare Workers: bundled by Wrangler, and run in workerd, their runtime.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { capture } from "../../../scripts/shell.mjs";
import { createProject, packedTarball, writeFiles } from "../../support/project.mjs";
import { SEEDED_SOLUTION } from "../exercise.mjs";
import { node24, versionOf } from "./programs.mjs";

const WRANGLER = "4.173.1";
const DATE = "2026-10-01";

const project = createProject([packedTarball(), `wrangler@${WRANGLER}`]);
const workerd = join(project, "node_modules/.bin/workerd");

/** Runs inside the worker, as source text. */
async function exercise(api) {
  const board = api.parseBoard("b4 d5");
  const results = {
    counts: ["backtrack", "join", "colours"].map((method) => api.count(13, { method })),
    total: api.totalNQueens(8),
    nauck: [api.count(board), [...api.solutions(board)].length],
    seeded: api.solve(20, { seed: 1 }).join(),
    puzzle: api.count(api.puzzle(8).board),
    inSlices: await api.countAsync(17),
  };
  return JSON.stringify(results, (_, value) => (typeof value === "bigint" ? `${value}n` : value));
}

// `workerd test` calls `test`, and so opens no port.
writeFiles(project, {
  "worker.js": `import * as api from "nqueens-wasm";
    const worker = {
      fetch: async () => new Response(await (${exercise})(api).catch((error) => error.code + " " + error.message)),
      test: async () => console.log(await (await worker.fetch()).text()),
    };
    export default worker;`,
});

/** Runs the worker.js in a directory of the project, with the .wasm files beside it, and returns its answer. */
function answerOf(directory, flags) {
  const binaries = readdirSync(join(project, directory)).filter((file) => file.endsWith(".wasm"));
  const modules = [
    '(name = "worker.js", esModule = embed "worker.js")',
    ...binaries.map((file) => `(name = "${file}", wasm = embed "${file}")`),
  ];
  writeFiles(project, {
    [`${directory}/config.capnp`]: `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "main", worker = (
        modules = [${modules}], compatibilityDate = "${DATE}", compatibilityFlags = ${JSON.stringify(flags)}
      ))]);`,
  });
  return capture(workerd, ["test", "config.capnp"], { cwd: join(project, directory), timeout: 120_000 });
}

for (const flag of ["nodejs_compat", "no_nodejs_compat"]) {
  test(`Wrangler ${WRANGLER} and workerd ${versionOf(workerd)}, with ${flag}`, () => {
    const config = {
      name: "queens",
      main: "worker.js",
      compatibility_date: DATE,
      compatibility_flags: [flag],
    };
    writeFiles(project, { "wrangler.json": JSON.stringify(config) });
    // Without its banner, Wrangler looks for no update.
    const quiet = {
      WRANGLER_SEND_METRICS: "false",
      WRANGLER_HIDE_BANNER: "true",
      WRANGLER_SEND_ERROR_REPORTS: "false",
    };
    const bundle = ["node_modules/wrangler/bin/wrangler.js", "deploy", "--dry-run", "--outdir", flag];
    const env = { ...process.env, ...quiet, XDG_CONFIG_HOME: project };
    capture(node24(), bundle, { cwd: project, env });
    assert.deepEqual(JSON.parse(answerOf(flag, [flag])), {
      counts: ["73712n", "73712n", "73712n"],
      total: 92,
      nauck: ["2n", 2],
      seeded: SEEDED_SOLUTION,
      puzzle: "1n",
      inSlices: "95815104n",
    });
  });
}

test("a bundle made without the condition `workerd` fails with an error that names it", async () => {
  const outfile = "plain/worker.js";
  await build({ absWorkingDir: project, entryPoints: ["worker.js"], outfile, bundle: true, format: "esm" });
  const answer = answerOf("plain", []);
  assert.match(answer, /^ERR_WASM_FORBIDDEN .*the export condition "workerd"/);
  assert.doesNotMatch(answer, /security policy/);
});
