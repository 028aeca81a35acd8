// Makes the compiled module smaller to download, and leaves its loops as the compiler shaped them.

import binaryen from "binaryen";
import { Failure } from "../shell.mjs";
import { shortenNames } from "./names.mjs";
import { withBareTraps } from "./panics.mjs";

/** What Rust's target uses, with SIMD. Binaryen may use no others, or older browsers would refuse the module. */
const FEATURES = /** @type {const} */ ([
  "BulkMemory",
  "BulkMemoryOpt",
  "CallIndirectOverlong",
  "Multivalue",
  "MutableGlobals",
  "NontrappingFPToInt",
  "ReferenceTypes",
  "SignExt",
  "SIMD128",
]).reduce((all, name) => all | binaryen.Features[name], 0);

/**
 * @param {Buffer} binary with its functions' names
 * @param {string} glue
 * @param {boolean} keepNames
 * @returns {{binary: Buffer, glue: string}}
 */
export function shrink(binary, glue, keepNames) {
  const module = withBareTraps(binary);
  module.setFeatures(FEATURES);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(1);
  binaryen.setDebugInfo(keepNames);
  // V8 optimizes a function only between its calls, so the kernels' hot functions must stay apart.
  binaryen.setOneCallerInlineMaxSize(20);
  // The first kilobyte is the far end of the stack. Knowing it unused, Binaryen moves additions into loads.
  binaryen.setLowMemoryUnused(true);
  // Zeros cost less to download than the addresses that would skip them.
  binaryen.addPassToSkip("memory-packing");
  module.optimize();
  // An alignment is only a hint, which V8 ignores. When all are the same, they gzip to nothing.
  module.runPasses(["dealign", "strip-producers", "strip-target-features"]);
  glue = shortenNames(module, glue);
  if (!module.validate()) throw new Failure("Binaryen made an invalid module.");
  return { binary: Buffer.from(module.emitBinary()), glue };
}
