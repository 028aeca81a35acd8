// The WebAssembly binary as a module of plain ASCII, which survives any bundler and any charset.
//
// Base64 would shift the same bytes into different letters wherever they fall, which hides repeats from gzip.
// Here the bytes are sorted into streams and spelled in words, which saves over a third. All the compressing
// is left to the server, since undoing it in JavaScript would slow the first call by tens of milliseconds.

import { Failure } from "../shell.mjs";
import { GRAMMAR, splitStreams } from "./embed/streams.mjs";
import { unpack } from "./embed/unpack.mjs";
import { spell } from "./embed/words.mjs";

/**
 * @param {Uint8Array} binary
 * @returns {Parameters<typeof unpack>}
 */
export function pack(binary) {
  const streams = splitStreams(binary).map(spell);
  const texts = streams.map(({ text }) => text);
  const places = texts.map((_, i) => texts.slice(0, i).join("").length);
  return [texts.join(""), places, streams.map(({ steps }) => steps), GRAMMAR, binary.length];
}

/**
 * @param {Buffer} binary
 * @returns {{code: string, declarations: string}} a module for build/wasm/, whose `wasmBytes()` returns the binary
 */
export function embed(binary) {
  const packed = pack(binary);
  const call = `unpack(${JSON.stringify(packed).slice(1, -1)})`;
  if (!binary.equals(unpack(...packed)))
    throw new Failure("The embedded binary differs from the compiled one.");
  const from = "../../scripts/build/embed/unpack.mjs";
  return {
    code: `import { unpack } from "${from}";\n\nexport function wasmBytes() {\n  return ${call};\n}\n`,
    declarations: "export declare function wasmBytes(): Uint8Array<ArrayBuffer>;\n",
  };
}

/**
 * Node downloads nothing, and its native base64 decoder saves a few milliseconds of every start.
 * @param {Buffer} bytes
 * @returns {string} a module with the same export as that of `embed`
 */
export function embedForNode(bytes) {
  return `export function wasmBytes() {\n  return Buffer.from("${bytes.toString("base64")}", "base64");\n}\n`;
}
