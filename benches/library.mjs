// The built package, with the types of its source.

/** @typedef {typeof import("nqueens-wasm")} Api */

export const LIBRARY = new URL("../dist/index.js", import.meta.url);

/** @returns {Promise<Api>} */
export const library = () => import(LIBRARY.href);
