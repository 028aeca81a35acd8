// Injected into the CommonJS build. wasm-bindgen's glue uses these two globals as it loads, and
// Jest's jsdom environment hides them.

const codecs =
  typeof globalThis.TextDecoder === "function" ? globalThis : process.getBuiltinModule("node:util");

export const { TextDecoder, TextEncoder } = codecs;
