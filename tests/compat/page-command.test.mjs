// `nqueens page`, from the installed tarball.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { bash, nqueens, until, workspace } from "../support/command.mjs";

/** Starts the command, and waits for its first line. */
async function started(t, args) {
  const server = workspace(t).start(args);
  await until(server, () => server.output.stdout.endsWith("\n"));
  return { ...server, url: new URL(/http:[^\s"]+/.exec(server.output.stdout)[0]) };
}

test("it serves a page that loads whole and counts, until Ctrl-C", async (t) => {
  const { url, child, ended } = await started(t, "page --port 0");
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("response", (response) => response.ok() || problems.push(response.url()));
  await page.goto(`${url}?n=10`);
  await page.locator("output#count", { hasText: /^724$/ }).waitFor();
  assert.deepEqual(problems, []);

  child.kill("SIGINT");
  assert.deepEqual(await ended, {
    status: null,
    signal: "SIGINT",
    stdout: `The page is at http://127.0.0.1:${url.port}/ (Ctrl-C stops the server)\n`,
    stderr: "",
  });
});

test("it serves nothing but the page's own files", async (t) => {
  const { url, output } = await started(t, "page --port 0 --json");
  assert.deepEqual(JSON.parse(output.stdout), { url: url.href });
  const statusOf = async (path) => (await fetch(url + path)).status;
  assert.equal(await statusOf("icon.svg"), 200);
  for (const path of ["package.json", "..%2Fpackage.json", "absent/", "%"])
    assert.equal(await statusOf(path), 404, path);
});

test("where the usual port is taken, it says so and takes another", async (t) => {
  const first = await started(t, "page");
  assert.ok(first.url.port === "8080" || first.output.stderr, "The usual port is 8080.");
  const second = await started(t, "page");
  await until(second, () => second.output.stderr);
  assert.match(second.output.stderr, /^nqueens: cannot serve on port 8080: .*taking another/);
  assert.equal((await fetch(second.url)).status, 200);
});

test("a port that was asked for is never swapped for another", async (t) => {
  const { port } = (await started(t, "page --port 0")).url;
  for (const command of [`nqueens page --port ${port}`, `PORT=${port} nqueens page`]) {
    const { status, stdout, stderr } = await bash(command);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.equal(stderr, `nqueens: cannot serve on port ${port}: address already in use\n`);
  }
});

test("wrong usage is refused", async () => {
  for (const [outcome, message] of [
    [nqueens("page 3000"), /a port goes after --port/],
    [nqueens("page --port 65536"), /--port must be an integer from 0 to 65535/],
    [bash("PORT=web nqueens page"), /PORT must be an integer from 0 to 65535, got "web"/],
  ]) {
    const { status, stderr } = await outcome;
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
