// The baseline: the textbook backtracker in plain JavaScript.

/**
 * @param {number} n
 * @returns {number}
 */
export function plainCount(n) {
  const limit = 2 ** n - 1;
  /** @type {(h: number, r: number, l: number) => number} */
  const below = (h, r, l) => {
    if (h === limit) return 1;
    let total = 0;
    for (let pos = limit & ~(h | r | l); pos !== 0;) {
      const p = pos & -pos;
      pos ^= p;
      total += below(h | p, (r | p) << 1, (l | p) >> 1);
    }
    return total;
  };
  return below(0, 0, 0);
}
