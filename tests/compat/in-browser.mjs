// Running the exercise in a browser, driven by Playwright or by Puppeteer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryDirectory, writeFiles } from "../support/project.mjs";
import { serveDirectory } from "../support/serve.mjs";
import { assertReport, EXERCISE, importFrom } from "./exercise.mjs";

/** A page's script leaves a promise in `outcome`. Code run by the driver would escape the page's policy. */
export const LEAVE_REPORT = `globalThis.outcome = ${EXERCISE};`;

export const pageWith = (script) =>
  `<!doctype html><title>Test</title><script type="module" src="${script}"></script>`;

/** Opens a page and returns its `outcome`. An uncaught error fails the test, unless it is `expected`. */
export async function outcomeAt(browser, url, { expected } = {}) {
  const page = await browser.newPage();
  try {
    const errors = [];
    page.on("pageerror", (error) => expected?.test(error.message) || errors.push(error.message));
    await page.goto(url);
    const outcome = await page.evaluate(() => globalThis.outcome);
    assert.deepEqual(errors, []);
    return outcome;
  } finally {
    await page.close();
  }
}

/** Serves `files`, with a page that loads "main.js", and returns that page's outcome. */
export async function outcomeOfSite(browser, files, { headers, expected } = {}) {
  const directory = temporaryDirectory();
  writeFiles(directory, { "index.html": pageWith("main.js"), ...files });
  const site = await serveDirectory(directory, { headers });
  return outcomeAt(browser, site.url, { expected }).finally(site.close);
}

const STRICT = "default-src 'none'; script-src 'self'";

/** Subtests of `t` for the ways to use the package that need no bundler. */
export async function testWithoutBundler(t, browser, project) {
  const dist = join(project, "node_modules/nqueens-wasm/dist");
  const load = importFrom("./nqueens.js");
  const outcomeOf = (files, options) =>
    outcomeOfSite(browser, { "nqueens.js": readFileSync(join(dist, "index.js")), ...files }, options);
  const underPolicy = (policy, script = LEAVE_REPORT) =>
    outcomeOf(
      { "main.js": `${load}\n${script}` },
      // Firefox reports what a policy blocks as a page error, though the package has dealt with it.
      { headers: { "Content-Security-Policy": policy }, expected: /Content-Security-Policy/ },
    );

  await t.test("as a bare module", async () => {
    assertReport(await outcomeOf({ "main.js": `${load}\n${LEAVE_REPORT}` }));
  });

  await t.test("from a second origin, as from a CDN", async (t) => {
    const cdn = await serveDirectory(dist, { headers: { "Access-Control-Allow-Origin": "*" } });
    t.after(cdn.close);
    assertReport(await outcomeOf({ "main.js": `${importFrom(`${cdn.url}index.js`)}\n${LEAVE_REPORT}` }));
  });

  await t.test("inside the user's own worker", async () => {
    const report = await outcomeOf({
      "own.js": `${load}\n${EXERCISE}.catch(String).then((report) => postMessage(report));`,
      "main.js": `globalThis.outcome = new Promise((resolve) => {
        const worker = new Worker("own.js", { type: "module" });
        worker.onmessage = worker.onerror = (event) => resolve(event.data ?? event.message);
      });`,
    });
    assertReport(report);
  });

  await t.test("under the documented content security policy", async () => {
    assertReport(await underPolicy(`${STRICT} 'wasm-unsafe-eval'; worker-src blob:`));
  });

  for (const directive of ["worker-src 'none'", "worker-src blob:; require-trusted-types-for 'script'"]) {
    await t.test(`in slices on the calling thread under ${directive}`, async () => {
      assertReport(await underPolicy(`${STRICT} 'wasm-unsafe-eval'; ${directive}`), { busyWorkers: 0 });
    });
  }

  await t.test("naming the missing directive where WebAssembly is forbidden", async () => {
    const messages = await underPolicy(
      `${STRICT}; worker-src blob:`,
      `const calls = [async () => count(8), () => countAsync(8), () => countAsync(18, { workers: 2 })];
      globalThis.outcome = Promise.all(calls.map((call) => call().then(String, (error) => error.message)));`,
    );
    assert.equal(messages.length, 3);
    for (const message of messages) assert.match(message, /'wasm-unsafe-eval'/);
  });
}
