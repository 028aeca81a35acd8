// What every reader is given, and how it complains.

export const MAX_N = 64;

export interface Line {
  /** From 1, as an editor shows it. */
  number: number;
  text: string;
}

/** What a square holds, by the symbol that formatBoard writes for it. */
export type Mark = "Q" | "#" | ".";

/** What is known beside the board itself: from the options, or from `n=…` and `base=…` in the text. */
export interface Settings {
  n: number | undefined;
  base: number | undefined;
  symbols: ReadonlyMap<string, Mark>;
}

export interface Source extends Settings {
  /** The lines of words above the board. */
  title: Line[];
  /** The board's lines: none is blank, though a spreadsheet's may hold separators alone. */
  lines: Line[];
  /** Where to report a fault of the board as a whole. */
  first: Line;
}

/** `within` narrows the place, as in "entry 3". */
export function fail(line: Line, cause: string, within?: string): never {
  throw new SyntaxError(`line ${line.number}${within ? `, ${within}` : ""}: ${cause}`);
}

/** Passes the size that the text shows, if it is allowed and nothing contradicts it. */
export function checkSize(source: Source, n: number, line = source.first): number {
  if (n > MAX_N) fail(line, `the board has ${n} rows, and the most is ${MAX_N}`);
  if (source.n !== undefined && source.n !== n)
    fail(line, `the board has ${n} rows, but n is given as ${source.n}`);
  return n;
}

/** A spreadsheet's empty row. */
export function isSpacer({ text }: Line): boolean {
  return /^[\s,;"]*$/.test(text);
}

/** Drops the blank cells at both ends of a row. */
export function trimBlanks(cells: string[]): string[] {
  let end = cells.length;
  while (cells[end - 1] === "") end--;
  return cells.slice(Math.max(cells.findIndex(Boolean), 0), end);
}
