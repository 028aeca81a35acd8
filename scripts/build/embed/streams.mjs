// Sorts the bytes of a WebAssembly binary into streams, since instructions repeat more often than their operands.
//
// The grammar need only be right most of the time: any bytes come back as they were.

import { ESCAPE, LOCAL, OPCODE, PLAIN, transitions } from "./unpack.mjs";

/** The other streams. Gzip codes neighbours alike, which suits this order. */
const [LABEL, CONSTANT, FUNCTION, OFFSET, WIDE_CONSTANT, FIXED, ALIGNMENT] = [1, 3, 4, 5, 6, 8, 9];
const STREAMS = 10;

/** A state below `STREAMS` reads the stream with its number. These two read the rest of an opcode. */
const [SUFFIX, VECTOR_OPCODE] = [STREAMS, STREAMS + 1];
/** The state with so many bytes of a constant to go. */
const fixed = (/** @type {number} */ left) => (left === 1 ? FIXED : VECTOR_OPCODE + left - 1);
/** A byte from 128 on continues a number. */
const number = (/** @type {number} */ stream) => [stream, 128, stream];

/** See `transitions`. */
// prettier-ignore
export const GRAMMAR = [
  number(LOCAL),
  [LABEL],
  [
    OPCODE,
    2, SUFFIX, 5, OPCODE, // block, loop, if
    12, LABEL, 14, OPCODE, // br, br_if
    16, FUNCTION, 17, ALIGNMENT, 18, OPCODE, // call, call_indirect
    32, LOCAL, 35, SUFFIX, 37, OPCODE, // locals, globals
    40, ALIGNMENT, 63, OPCODE, // loads and stores
    65, CONSTANT, 66, WIDE_CONSTANT, 67, fixed(4), 68, fixed(8), 69, OPCODE,
    252, SUFFIX, 253, VECTOR_OPCODE, 254, OPCODE,
  ],
  ...[CONSTANT, FUNCTION, OFFSET, WIDE_CONSTANT].map(number),
  [PLAIN],
  [FIXED],
  [ALIGNMENT, 0, OFFSET],
  [OPCODE],
  [
    OPCODE,
    0, ALIGNMENT, 12, fixed(16), 14, OPCODE, // loads and stores, constants and shuffles
    21, FIXED, 35, OPCODE, // lanes
    128, SUFFIX,
  ],
  ...Array.from({ length: 15 }, (_, i) => [FIXED, 0, fixed(i + 1)]),
];

const CODE_SECTION = 10;

/**
 * @param {Uint8Array} binary
 * @returns {Uint8Array} 1 for each byte of a function's instructions
 */
function markInstructions(binary) {
  const marks = new Uint8Array(binary.length);
  let at = 8;
  /** @returns {number} */
  const read = () => (binary[at++] >= 128 ? binary[at - 1] - 128 + 128 * read() : binary[at - 1]);
  while (at < binary.length) {
    const [section, size] = [read(), read()];
    const end = at + size;
    for (let functions = section === CODE_SECTION ? read() : 0; functions > 0; functions--) {
      const stop = read() + at;
      for (let numbers = 2 * read(); numbers > 0; numbers--) read(); // The locals' types.
      marks.fill(1, at, (at = stop));
    }
    at = end;
  }
  return marks;
}

/**
 * @param {Uint8Array} binary
 * @returns {number[][]}
 */
export function splitStreams(binary) {
  const [marks, next] = [markInstructions(binary), transitions(GRAMMAR)];
  const streams = Array.from({ length: STREAMS }, () => /** @type {number[]} */ ([]));
  let lately = [...Array(256).keys()];
  for (let at = 0, state = OPCODE; at < binary.length;) {
    if (state === OPCODE && (!marks[at] || binary[at] === ESCAPE)) {
      const start = at++;
      while (marks[at] === 0 && at - start < 255) at++;
      streams[OPCODE].push(ESCAPE, at - start);
      streams[PLAIN].push(...binary.subarray(start, at));
      lately = [...Array(256).keys()];
      continue;
    }
    const [[stream], byte] = [GRAMMAR[state], binary[at++]];
    streams[stream].push(stream === LOCAL ? lately.indexOf(byte) : byte);
    if (stream === LOCAL) lately = [byte, ...lately.filter((local) => local !== byte)];
    state = next[256 * state + byte];
  }
  return streams;
}
