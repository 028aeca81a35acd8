import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../../scripts/shell.mjs";
import { createProject, importInProject, packedTarball } from "../../support/project.mjs";
import { serveDirectory } from "../../support/serve.mjs";
import { testWithoutBundler } from "../in-browser.mjs";
import { findOrInstall, versionOf } from "./programs.mjs";

// Playwright drives only its own patched Firefox. Puppeteer drives the one that people use.
const project = createProject([packedTarball(), "puppeteer-core@24.43.1"]);
const puppeteer = await importInProject(project, "puppeteer-core");
const executablePath = findOrInstall("firefox", "157.0");
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  // The tests name no host, and this keeps Firefox's own services off the network.
  extraPrefsFirefox: { "network.dns.disabled": true },
});
after(() => browser.close());

test(`the package in Firefox ${versionOf(executablePath)}`, (t) => testWithoutBundler(t, browser, project));

async function assertPageCounts(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const countShown = (digits) =>
    page.waitForFunction(
      (digits) => document.querySelector("output#count").textContent.replace(/\D/g, "") === digits,
      { polling: 50 },
      digits,
    );

  await page.goto(url);
  await countShown("92");
  await page.focus("input#n");
  for (let n = 8; n < 17; n++) await page.keyboard.press("ArrowRight");
  await countShown("95815104");
  assert.deepEqual(errors, []);
}

test("the page in Firefox, from a server", async (t) => {
  const site = await serveDirectory(join(root, "www"), { prefix: "/queens/" });
  t.after(site.close);
  await assertPageCounts(t, site.url);
});

test("the page in Firefox, from disk", (t) =>
  assertPageCounts(t, pathToFileURL(join(root, "www/index.html")).href));
