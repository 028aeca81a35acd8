// The public API. Importing it compiles nothing and starts nothing.

// Gzip does best with the long strings first, and with the glue next to the worker's copy of it.
export {} from "../../build/wasm/binary.js";
export {} from "../../build/shaders.js";
export {} from "../../build/wasm/nqueens_wasm.js";
export {} from "../../build/worker-source.js";
export * from "./checkpoint/index.js";
export * from "./count/index.js";
export type { ErrorFields } from "./errors.js";
export * from "./notation/index.js";
export * from "./search/index.js";
export { solutions, solutionsAsync } from "./solutions.js";
export { estimateSquareSeconds, squareCounts, squareCountsAsync } from "./squares.js";
export { trace } from "./trace.js";
export type * from "./types.js";
