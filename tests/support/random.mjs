/** A repeatable source of random numbers (mulberry32), so that a failure can be run again. */
export function seeded(seed) {
  let state = seed >>> 0;

  /** From 0 up to, but not including, 1. */
  function next() {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  const int = (below) => Math.floor(next() * below);
  const pick = (array) => array[int(array.length)];
  return { next, int, pick };
}
