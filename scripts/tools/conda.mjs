// Programs from conda-forge, installed in the tool cache by micromamba.

import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, run, say, which } from "../shell.mjs";
import { cachePath } from "./cache.mjs";

/** An environment cannot be moved into place when it is whole, so a file marks it as whole. */
const INSTALLED_MARK = ".installed";

/**
 * @param {string} name the environment's name in the cache
 * @returns {boolean}
 */
export function hasCondaEnvironment(name) {
  return existsSync(join(cachePath(name), INSTALLED_MARK));
}

/**
 * Installs the packages, unless the cache has them.
 * @param {string} name the environment's name in the cache
 * @param {string[]} packages such as "nodejs=24"
 * @returns {string} the directory that holds their programs
 */
export function ensureCondaEnvironment(name, packages) {
  const prefix = cachePath(name);
  if (!hasCondaEnvironment(name)) {
    const wanted = packages.join(" and ");
    if (!which("micromamba")) throw new Failure(`Install micromamba, which is needed to get ${wanted}.`);
    say(`Installing ${wanted} from conda-forge into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    const channel = ["--override-channels", "--channel", "conda-forge"];
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
    writeFileSync(join(prefix, INSTALLED_MARK), "");
  }
  return join(prefix, "bin");
}
