// Injected into the CommonJS build. wasm-bindgen's glue uses these globals as it loads, and Jest's jsdom
// environment hides them.

/** @param {"TextDecoder" | "TextEncoder"} name */
const find = (name) => globalThis[name] ?? process.getBuiltinModule("node:util")[name];

export const TextDecoder = find("TextDecoder");
export const TextEncoder = find("TextEncoder");
