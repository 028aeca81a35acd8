// The last build as users get it: packed, and installed in a project outside the checkout.

import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure, root } from "./shell.mjs";
import { npm } from "./tools/npm.mjs";

/** @type {string[]} */
const removeAtExit = [];
process.on("exit", () => {
  for (const directory of removeAtExit) rmSync(directory, { recursive: true, force: true });
});

/** @returns {string} a new directory, removed when this process exits */
export function temporaryDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "nqueens-test-")));
  removeAtExit.push(directory);
  return directory;
}

/**
 * Makes a project, and runs `npm install` in it.
 * @param {string} directory
 * @param {string[]} packages
 */
export function installInto(directory, packages) {
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "package.json"), JSON.stringify({ private: true }));
  npm(["install", "--no-audit", "--no-fund", "--prefer-offline", ...packages], { cwd: directory });
}

/**
 * Packs and installs the package, unless this process or one that started it already has.
 * @returns {{tarball: string, project: string}} shared between test files, so not to be changed
 */
export function ensureInstalled() {
  const directory = (process.env.NQUEENS_TEST_INSTALL ??= temporaryDirectory());
  const [tarball, project] = [join(directory, "nqueens-wasm.tgz"), join(directory, "project")];
  if (!existsSync(project)) {
    if (!existsSync(join(root, "dist/index.js"))) throw new Failure("Run `npm run build` first.");
    const output = npm(["pack", "--ignore-scripts", "--pack-destination", directory]);
    renameSync(join(directory, output.slice(output.lastIndexOf("\n") + 1)), tarball);
    installInto(project, [tarball]);
  }
  return { tarball, project };
}
