// Injected into the CommonJS build. wasm-bindgen's glue uses this global as it loads, and Jest's jsdom
// environment hides it.

export const { TextDecoder } =
  typeof globalThis.TextDecoder === "function" ? globalThis : process.getBuiltinModule("node:util");
