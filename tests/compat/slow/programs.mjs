// The other runtimes: the user's own where there is one, else conda-forge's.

import { join } from "node:path";
import { capture, which } from "../../../scripts/shell.mjs";
import { ensureCondaEnvironment } from "../../../scripts/tools/conda.mjs";

export function fromConda(name, version, program = name) {
  return join(ensureCondaEnvironment(`${name}-${version}`, [`${name}=${version}`]), program);
}

export const node24 = () => fromConda("nodejs", "24.16.0", "node");

export function findOrInstall(name, version) {
  return which(name) ?? fromConda(name, version);
}

export function versionOf(program) {
  return /\d+([.-]\d+)+/.exec(capture(program, ["--version"]))[0];
}
