// From all solutions to their symmetry classes.

/**
 * Burnside's lemma: the classes are the mean number of solutions that a symmetry leaves unchanged.
 * From n = 2 on, no reflection leaves any; below, all eight leave the only one.
 */
export function classes(n: number, all: bigint, [halfTurn, quarterTurn]: readonly bigint[]): bigint {
  return n < 2 ? all : (all + halfTurn + 2n * quarterTurn) / 8n;
}
