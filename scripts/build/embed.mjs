// The WebAssembly binary as a module of plain ASCII, which survives any bundler and any charset.
//
// Base64 would shift the same bytes into different letters wherever they fall, which hides repeats
// from gzip and costs a quarter more to download. Here a byte is always spelled the same way: one
// character for its remainder by 90, after a prefix ("}" or "~") if it has a quotient (1 or 2).

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function encode(bytes) {
  const spell = (/** @type {number} */ byte) =>
    ["", "}", "~"][Math.floor(byte / 90)] + String.fromCharCode(35 + (byte % 90));
  return Array.from(bytes, spell).join("");
}

/**
 * Copied into the module as source text, so it may use nothing from this file.
 * @param {string} text
 * @param {number} length in bytes
 * @returns {Uint8Array}
 */
function decodeBytes(text, length) {
  const bytes = new Uint8Array(length);
  for (let from = 0, to = 0; to < length; to++) {
    const code = text.charCodeAt(from++);
    bytes[to] = (code < 125 ? code : 90 * (code - 124) + text.charCodeAt(from++)) - 35;
  }
  return bytes;
}

/**
 * @param {Uint8Array} bytes
 * @returns {{code: string, declarations: string}} a module whose `wasmBytes()` returns those bytes
 */
export function embed(bytes) {
  const call = `decodeBytes(${JSON.stringify(encode(bytes))}, ${bytes.length})`;
  return {
    code: `${decodeBytes}\n\nexport function wasmBytes() {\n  return ${call};\n}\n`,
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
