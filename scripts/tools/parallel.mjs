// GNU parallel, with which the tests run the recipe for sharded counts.

import { addToPath, attempt, capture, Failure } from "../shell.mjs";
import { ensureCondaEnvironment } from "./conda.mjs";
import { tryDebianPackage } from "./debian.mjs";

/** @returns {boolean} false also for the unrelated `parallel` of moreutils */
function hasGnuParallel() {
  return attempt(() => capture("parallel", ["--version"]))?.includes("GNU parallel") ?? false;
}

/** Leaves GNU parallel on PATH. */
export function ensureGnuParallel() {
  if (hasGnuParallel()) return;
  tryDebianPackage("parallel");
  if (hasGnuParallel()) return;
  attempt(() => addToPath(ensureCondaEnvironment("parallel", ["parallel"])));
  if (hasGnuParallel()) return;
  throw new Failure(
    "The tests need GNU parallel. Install it (`sudo apt-get install parallel` or " +
      "`brew install parallel`), and try again.",
  );
}
