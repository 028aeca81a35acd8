// A panic here is a trap: its message is put together, and then shown to nobody. Stable Rust cannot
// leave that out, so this does. Every check stays, and still traps.

import binaryen from "binaryen";

/** The standard library's functions that only panic. */
const PANICS =
  /^<?(?:core|alloc|std)\b.*::(?:panicking::|panic_|\w+_fail(?:ed)?\b|capacity_overflow|handle_\w*error)/;
/** js-sys links in its support for async functions, which nothing can call: the crate exports none. */
const UNUSED = /^(?:js_sys\S*::futures|wasm_bindgen\S*::convert::closures)::/;

/** What only those functions say, and their tables of digits. Constants lie end to end, so each is matched whole. */
const MESSAGES = [
  /slice index starts at | but ends at |range (?:start|end) index | out of range for slice of length /g,
  /index out of bounds: the len is | but the index is |(?:removal|swap_remove) index \(is |\) should be < len \(is /g,
  /called `\w+::unwrap\(\)` on an? `\w+` value|RefCell already (?:mutably )?borrowed|capacity overflow/g,
  /assertion failed: |internal error: entered unreachable code|chunk size must be non-zero/g,
  /attempt to (?:divide by|calculate the remainder with a divisor of) zero|`async fn` resumed after completion/g,
  /one-time initialization may not be performed recursively|closure invoked recursively or after being dropped/g,
  /0123456789(?:abcdef|ABCDEF)|00010203\d{192}/g,
];

/**
 * Zeroes the messages, and the places that they would name. Each of those is four words: the address and
 * the length of a file's name, a line and a column.
 * @param {Buffer} data the constants
 * @param {number} address where they lie in memory
 */
function erase(data, address) {
  const text = data.toString("latin1");
  const ranges = MESSAGES.flatMap((message) => [...text.matchAll(message)]).map((found) => [
    found.index,
    found.index + found[0].length,
  ]);
  for (let at = -address & 3; at + 16 <= data.length; at += 4) {
    const start = data.readUInt32LE(at) - address;
    const end = start + data.readUInt32LE(at + 4);
    if (start >= 0 && end <= data.length && /^[^\0]+\.rs\0$/.test(text.slice(start, end + 1))) {
      ranges.push([start, end], [at, at + 16]);
    }
  }
  for (const [start, end] of ranges) data.fill(0, start, end);
}

/**
 * @param {Buffer} binary
 * @returns {Buffer} a copy
 */
function withoutMessages(binary) {
  const module = binaryen.readBinary(binary);
  // @ts-expect-error Binaryen's declarations lack this method.
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  const copy = Buffer.from(binary);
  const start = copy.indexOf(Buffer.from(data));
  erase(copy.subarray(start, start + data.byteLength), offset);
  module.dispose();
  return copy;
}

/**
 * @param {Buffer} binary with its functions' names
 * @returns {binaryen.Module}
 */
export function withBareTraps(binary) {
  const module = binaryen.readBinary(withoutMessages(binary));
  for (let i = 0; i < module.getNumFunctions(); i++) {
    const func = module.getFunctionByIndex(i);
    const { name, body } = binaryen.getFunctionInfo(func);
    if (!body || !(PANICS.test(name) || UNUSED.test(name))) continue;
    // @ts-expect-error Binaryen's declarations have this in another place.
    binaryen.Function.setBody(func, module.unreachable());
  }
  return module;
}
