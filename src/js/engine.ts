// Compiles and starts the WebAssembly module, on first use.

import { wasmBase64 } from "../../build/wasm/binary.js";
import { initSync } from "../../build/wasm/nqueens_wasm.js";

/** The smallest module that uses SIMD: one function that returns a v128. */
const SIMD_PROBE = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

let compiled: WebAssembly.Module | undefined;

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function explain(cause: unknown): Error {
  let need = "WebAssembly with SIMD (Chrome 91, Firefox 89, Safari 16.4, Node 16.4, or later)";
  if (typeof WebAssembly === "object" && WebAssembly.validate(decode(SIMD_PROBE))) {
    need = "to run WebAssembly; under a content security policy, add 'wasm-unsafe-eval' to script-src";
  }
  return new Error(`nqueens-wasm needs ${need}. (${String(cause)})`, { cause });
}

/** Makes the exports callable on this thread, and returns the module for workers to start from. */
export function startEngine(): WebAssembly.Module {
  if (compiled) return compiled;
  try {
    const module = new WebAssembly.Module(decode(wasmBase64));
    initSync({ module });
    return (compiled = module);
  } catch (cause) {
    throw explain(cause);
  }
}
