import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { launchChromium } from "../../support/browser.mjs";
import { createProject, importInProject, packedTarball, writeFiles } from "../../support/project.mjs";
import { serveDirectory } from "../../support/serve.mjs";
import { assertReport, IMPORT } from "../exercise.mjs";
import { LEAVE_REPORT, outcomeAt, outcomeOfSite, pageWith } from "../in-browser.mjs";

const project = createProject([packedTarball(), "vite@8.4.5", "webpack@5.114.2"]);
writeFiles(project, { "index.html": pageWith("/main.js"), "main.js": `${IMPORT}\n${LEAVE_REPORT}` });
const vite = await importInProject(project, "vite");
const { default: webpack } = await importInProject(project, "webpack");
const browser = await launchChromium();
after(() => browser.close());

/** Vite's defaults, with a logger that keeps the warnings. */
function viteConfig(warnings) {
  const keep = (message) => warnings.push(message);
  const customLogger = { ...vite.createLogger("silent"), warn: keep, warnOnce: keep, error: keep };
  return { root: project, logLevel: "warn", customLogger };
}

test(`Vite ${vite.version}, dev server`, async (t) => {
  const warnings = [];
  const server = await vite.createServer({ ...viteConfig(warnings), server: { host: "127.0.0.1" } });
  t.after(() => server.close());
  await server.listen();
  assertReport(await outcomeAt(browser, server.resolvedUrls.local[0]));
  assert.deepEqual(warnings, []);
});

test(`Vite ${vite.version}, build`, async (t) => {
  const warnings = [];
  await vite.build(viteConfig(warnings));
  assert.deepEqual(warnings, []);
  const site = await serveDirectory(join(project, "dist"));
  t.after(site.close);
  assertReport(await outcomeAt(browser, site.url));
});

for (const mode of ["development", "production"]) {
  test(`webpack ${webpack.version}, ${mode} mode`, async () => {
    const path = join(project, mode);
    const config = { mode, context: project, entry: "./main.js", output: { path } };
    // webpack's hint about any file over 244 KiB is advice. The package's size has alarms of its own.
    const stats = await promisify(webpack)({ ...config, performance: { hints: false } });
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
    assertReport(await outcomeOfSite(browser, { "main.js": readFileSync(join(path, "main.js")) }));
  });
}
