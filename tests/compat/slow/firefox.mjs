// The Firefox that people use. Playwright drives only its own patched build, so Puppeteer drives this one.

import { after } from "node:test";
import { createProject, importInProject } from "../../support/project.mjs";
import { findOrInstall, versionOf } from "./programs.mjs";

/** Starts Firefox, which is closed when the test file ends. */
export async function launchFirefox({ env = process.env, prefs = {} } = {}) {
  const puppeteer = await importInProject(createProject(["puppeteer-core@24.43.1"]), "puppeteer-core");
  const executablePath = findOrInstall("firefox", "157.0");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    env,
    // The tests name no host, and this keeps Firefox's own services off the network.
    extraPrefsFirefox: { "network.dns.disabled": true, ...prefs },
  });
  after(() => browser.close());
  return { browser, version: versionOf(executablePath) };
}
