// Shortens the names by which the module and wasm-bindgen's glue know each other's functions.
// A minifier cannot, and the package holds each three times: in the binary, the glue, and the worker's glue.

import binaryen from "binaryen";

/**
 * @param {binaryen.Module} module changed in place
 * @param {string} glue
 * @returns {string} the glue to match
 */
export function shortenNames(module, glue) {
  /** @type {Map<string, string>} */
  const short = new Map();
  const shorten = (/** @type {string} */ name) => {
    const letters = `_${short.size.toString(36)}`;
    short.set(name, letters);
    return letters;
  };
  const functions = Array.from({ length: module.getNumFunctions() }, (_, i) => module.getFunctionByIndex(i));
  for (const { name, module: from, base, params, results } of functions.map(binaryen.getFunctionInfo)) {
    // Adding an import again changes the one that is there.
    if (from && base) module.addFunctionImport(name, from, shorten(base), params, results);
  }
  const exports = Array.from({ length: module.getNumExports() }, (_, i) => module.getExportByIndex(i));
  for (const { kind, name, value } of exports.map(binaryen.getExportInfo)) {
    if (kind !== binaryen.ExternalFunction) continue;
    module.removeExport(name);
    module.addFunctionExport(value, shorten(name));
  }
  return glue.replace(/(?<=\bwasm\.)\w+|\w+(?=: function)/g, (name) => short.get(name) ?? name);
}
