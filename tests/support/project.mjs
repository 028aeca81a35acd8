// Small projects outside the checkout, which get the package the way that a user does.

import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/shell.mjs";
import { npm } from "../../scripts/tools/npm.mjs";

const removeAtExit = [];
process.on("exit", () => {
  for (const directory of removeAtExit) rmSync(directory, { recursive: true, force: true });
});

/** A new directory, removed when this process exits. */
export function temporaryDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "nqueens-test-")));
  removeAtExit.push(directory);
  return directory;
}

/** Writes `{relative path: text}` under a directory. */
export function writeFiles(directory, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}

let tarball;

/** The path of the last build, packed as for publishing. */
export function packedTarball() {
  if (!tarball) {
    if (!existsSync(join(root, "dist/index.js"))) throw new Error("Run `npm run build` first.");
    const directory = temporaryDirectory();
    const output = npm(["pack", "--ignore-scripts", "--pack-destination", directory]);
    tarball = join(directory, output.split("\n").at(-1));
  }
  return tarball;
}

/** Makes a project, runs `npm install` on the given packages in it, and returns its directory. */
export function createProject(packages = [packedTarball()]) {
  const directory = temporaryDirectory();
  writeFiles(directory, { "package.json": JSON.stringify({ private: true }) });
  npm(["install", "--no-audit", "--no-fund", "--prefer-offline", ...packages], { cwd: directory });
  return directory;
}

/** Imports a package by name from inside a project, and so through that package's `exports`. */
export async function importInProject(project, name) {
  const file = `import-${name}.mjs`;
  writeFiles(project, { [file]: `export * as namespace from "${name}";\n` });
  return (await import(pathToFileURL(join(project, file)).href)).namespace;
}
