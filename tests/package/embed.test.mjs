import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { pack } from "../../scripts/build/embed.mjs";
import { unpack } from "../../scripts/build/embed/unpack.mjs";

const number = (value) => (value < 128 ? [value] : [128 | (value & 127), ...number(value >> 7)]);
const sized = (bytes) => [...number(bytes.length), ...bytes];

/** The frame of a module, around bytes that need make no sense. */
function moduleOf(bodies, data) {
  const code = [...number(bodies.length), ...bodies.flatMap((body) => sized([1, 2, 127, ...body]))];
  return Uint8Array.from([0, 97, 115, 109, 1, 0, 0, 0, 10, ...sized(code), 11, ...sized(data)]);
}

function assertComesBack(binary) {
  const packed = pack(binary);
  assert.match(packed[0], /^[#-~]*$/);
  assert.deepEqual(unpack(...packed), binary);
}

test("the embedded binary is plain ASCII, and gives back every pair of bytes", () => {
  const pairs = [...new Uint8Array(Uint16Array.from({ length: 2 ** 16 }, (_, pair) => pair).buffer)];
  assertComesBack(moduleOf([pairs], pairs));
});

test("it gives back functions that repeat themselves, or end in the middle of an instruction", () => {
  const byte = fc.oneof(fc.constantFrom(0, 12, 32, 40, 65, 68, 128, 253, 255), fc.nat(255));
  const bytes = fc
    .tuple(fc.array(byte), fc.nat(150), fc.array(byte))
    .map(([phrase, times, tail]) => [...Array(times).fill(phrase).flat(), ...tail]);
  const comesBack = (bodies, data) => assertComesBack(moduleOf(bodies, data));
  fc.assert(fc.property(fc.array(bytes, { maxLength: 4 }), bytes, comesBack), { seed: 1850, numRuns: 60 });
});
