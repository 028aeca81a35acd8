// Next.js bundles the package twice over: for its server, and for the browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { capture } from "../../../scripts/shell.mjs";
import { launchChromium } from "../../support/browser.mjs";
import { createProject, packedTarball, writeFiles } from "../../support/project.mjs";
import { assertReport, EXERCISE, IMPORT } from "../exercise.mjs";
import { outcomeAt } from "../in-browser.mjs";

const [VERSION, REACT] = ["16.5.3", "19.3.1"];
const NEXT = "node_modules/next/dist/bin/next";

const project = createProject([packedTarball(), `next@${VERSION}`, `react@${REACT}`, `react-dom@${REACT}`]);
const options = { cwd: project, env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", NO_COLOR: "1" } };
const browser = await launchChromium();
after(() => browser.close());

writeFiles(project, {
  // A client component may start after the page has loaded, so the promise of its report is made first.
  "app/layout.js": `const __html = "globalThis.outcome = new Promise((resolve) => (globalThis.report = resolve));";
    export default ({ children }) => <html><body><script dangerouslySetInnerHTML={{ __html }} />{children}</body></html>;`,
  "app/page.js": `import { count } from "nqueens-wasm";
    import Client from "./client";
    export default () => <><p id="server">{String(count(8))}</p><Client /></>;`,
  // The count during rendering runs on the server, and again in the browser.
  "app/client.js": `"use client";
    ${IMPORT}
    globalThis.report?.(${EXERCISE});
    export default () => <p id="client">{String(count(9))}</p>;`,
  "app/report/route.js": `${IMPORT}
    export const GET = async () => Response.json(await ${EXERCISE});`,
});

/** Starts the built site on a free port, and gives its address. */
async function serve(t) {
  const args = [NEXT, "start", "--hostname", "127.0.0.1", "--port", "0"];
  const server = spawn(process.execPath, args, { ...options, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (url) return url;
  }
  assert.fail("The server ended before it gave its address.");
}

for (const bundler of ["turbopack", "webpack"]) {
  test(`Next.js ${VERSION}, built with ${bundler}`, async (t) => {
    capture(process.execPath, [NEXT, "build", `--${bundler}`], options);
    const url = await serve(t);
    const html = await (await fetch(url)).text();
    assert.match(html, /<p id="server">92<\/p><p id="client">352<\/p>/);
    assertReport(await (await fetch(`${url}/report`)).json());
    assertReport(await outcomeAt(browser, url));
  });
}
