import assert from "node:assert/strict";
import { test } from "node:test";
import { embed } from "../../scripts/build/embed.mjs";

test("the embedded binary is plain ASCII, and gives back every pair of bytes", async () => {
  const bytes = new Uint8Array(Uint16Array.from({ length: 2 ** 16 }, (_, pair) => pair).buffer);
  const { code } = embed(bytes);
  assert.match(code, /^[ -~\r\n]*$/);
  const { wasmBytes } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  assert.deepEqual(wasmBytes(), bytes);
});
