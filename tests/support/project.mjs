// Small projects outside the checkout, which get the package the way that a user does.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureInstalled, installInto, temporaryDirectory } from "../../scripts/install.mjs";

export { temporaryDirectory };

/** Writes `{relative path: text}` under a directory. */
export function writeFiles(directory, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}

/** The path of the last build, packed as for publishing. */
export const packedTarball = () => ensureInstalled().tarball;

/** Makes a project that has the given packages installed, or else the tarball, and returns its directory. */
export function createProject(packages) {
  const directory = temporaryDirectory();
  if (packages) installInto(directory, packages);
  else cpSync(ensureInstalled().project, directory, { recursive: true, verbatimSymlinks: true });
  return directory;
}

/** Imports a package by name from inside a project, and so through that package's `exports`. */
export async function importInProject(project, name) {
  const file = `import-${name}.mjs`;
  writeFiles(project, { [file]: `export * as namespace from "${name}";\n` });
  return (await import(pathToFileURL(join(project, file)).href)).namespace;
}
