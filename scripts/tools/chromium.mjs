// A Chromium for tests and benchmarks: one already installed, else Playwright's, else Debian's.

import { join } from "node:path";
import { chromium } from "playwright-core";
import { attempt, capture, Failure, isProgram, root, run, say, which } from "../shell.mjs";
import { tryDebianPackage } from "./debian.mjs";

/** The headless shell has the same engine without the browser's windows, and opens a page for half the work. */
const SHELL = "chromium-headless-shell";
const NAMES = [
  SHELL,
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];
const MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"];

/**
 * Chromium draws its address bar's pop-ups as web pages, which doubles the cost of each fresh profile.
 * This list replaces Playwright's own, so it repeats those that keep the browser steady and off the network.
 */
const DISABLED_FEATURES = [
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades,LensOverlay",
  "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
].join();

/** @returns {string | undefined} */
function findChromium() {
  const candidates = [
    ...NAMES.map(which),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    chromium.executablePath(),
  ];
  // Being there is not enough: Ubuntu ships a stub, and Playwright's build may lack system libraries.
  return candidates.find((path) => path && isProgram(path) && attempt(() => capture(path, ["--version"])));
}

/** @returns {string} the browser's executable */
export function ensureChromium() {
  const chosen = process.env.CHROMIUM;
  if (chosen && !isProgram(chosen))
    throw new Failure(`CHROMIUM is set to ${chosen}, which is not a program.`);
  let path = chosen || findChromium();
  if (!path) {
    say("Downloading Playwright's Chromium");
    const playwright = join(root, "node_modules/playwright-core/cli.js");
    attempt(() => run(process.execPath, [playwright, "install", "--no-shell", "chromium"]));
    path = findChromium();
  }
  if (!path) {
    tryDebianPackage(SHELL);
    path = findChromium();
  }
  if (!path) throw new Failure("Install Chromium or Chrome, or set CHROMIUM to its path, and try again.");
  return path;
}

/**
 * Starts a headless Chromium, installing one first if there is none.
 * @param {import("playwright-core").LaunchOptions} [options]
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launchChromium({ args = [], ...options } = {}) {
  return chromium.launch({
    executablePath: ensureChromium(),
    // Playwright turns background networking off. The rule keeps what remains on this machine.
    args: [
      `--disable-features=${DISABLED_FEATURES}`,
      "--disable-gpu",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      ...args,
    ],
    ...options,
  });
}
