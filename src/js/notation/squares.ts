// Boards given square by square: algebraic squares, (row, col) pairs, maps from rows to columns, ASP facts
// and CSPLib's files. Unlike a grid or a list, these need to be told their size and what the squares are.

import { show } from "../checks.js";
import type { Board, Square } from "../types.js";
import { DEFAULT_N, splitSquares, squareNamed, startsWithSquare } from "./algebraic.js";
import { hasColon, isExact, isFact, isPlain } from "./labels.js";
import { agreed, fail, isPermutation, isSolution, MAX_N, use } from "./source.js";
import type { Block, Label, Line, Row, Settings } from "./source.js";

/** A block of squares, and the base that its format fixes. */
export interface Squares extends Block {
  base?: number;
}

/** Two squares or numbers that may stand for all between them. */
const RANGE = /(?<![\w:-])[a-z]{1,3}\d+ ?(?:[:\u2013-]|\.{2,3}) ?[a-z]{1,3}\d+(?![\w:-])/i;

/** The pairs of "0 1", "0,1 1,3" or "0: 1, 1: 3". What joins two numbers must differ from what parts the pairs. */
export function pairsOf(text: string): Square[] | undefined {
  const parts = text
    .replace(/["']|(?<=\d)\.0\b(?=\s*,|$)/g, "")
    .trim()
    .split(/(\d+)/);
  if (parts.length % 4 !== 1 || parts.length < 5 || parts[0] || !/^[\s,;.]*$/.test(parts[parts.length - 1]))
    return undefined;
  const [joint, gap] = [parts[2].trim(), parts.length > 5 ? parts[4].trim() : undefined];
  const isJoint =
    /^(?:\s*(?:[,;:=\u2192]|[=-]>)\s*|\s+|-)$/.test(parts[2]) || (parts[2] === "/" && gap !== undefined);
  if (!isJoint || joint === gap || !/^[,;|]?$/.test(gap ?? "")) return undefined;
  const pairs: Square[] = [];
  for (let i = 1; i < parts.length; i += 4) {
    const areRows = [parts[i], parts[i + 2]].some((number) => /^0[01]+$|^[01]{5}/.test(number));
    if (areRows || parts[i + 1].trim() !== joint || (i > 1 && parts[i - 1].trim() !== gap)) return undefined;
    pairs.push([Number(parts[i]), Number(parts[i + 2])]);
  }
  return pairs;
}

export function isMap({ text }: Line): boolean {
  return /\d["']? *(?:[:=\u2192]|->)/.test(text) && !startsWithSquare(text);
}

/** The squares of some rows. Algebraic ones need the size, since they count from the bottom. */
export function listed(rows: Row[], n: number): Square[] {
  return rows.flatMap(({ text }) =>
    startsWithSquare(text)
      ? splitSquares(text).map((word): Square => squareNamed(word, n) ?? [NaN, NaN])
      : (pairsOf(text) ?? []),
  );
}

/** Whether the rows are a solution of the size that their number gives. */
export function areWhole(rows: Row[]): boolean {
  return rows.length <= MAX_N && isSolution(listed(rows, listed(rows, 0).length));
}

/** The label that says what a block's squares are: its own, or else the nearest heading that does. */
export function labelOf({ first, headings }: Block): Label {
  return [...headings, first.label].findLast(({ sense }) => sense) ?? first.label;
}

/** Whether words from outside the closed list name the row, as "Rocks:" does. A call such as set(...) names nothing. */
function hasStrangeName(row: Row, { isListed }: Block): boolean {
  const isName =
    hasColon(row.label) || row.label.text.includes("=") || isFact(row) || !(row.bracket || isListed);
  return isName && !row.label.sense && !isPlain(row.label) && startsWithSquare(row.text);
}

/** What the words before and after each row say that its squares are. */
function sensesOf(block: Block): Label["sense"][] {
  const shared = hasStrangeName(block.first, block) ? "unclear" : labelOf(block).sense;
  const remarks = new Map(block.rows.map(({ line, remark }) => [line, remark?.sense]));
  return block.rows.map(({ label, line }) => {
    const [own, remark] = [label.sense ?? shared, remarks.get(line)];
    return own === "queens" && remark === "blocked" ? "denied" : (own ?? remark);
  });
}

/** In CSPLib's problem 079, [d, 1] is the squares with row + col = d, and [d, 0] those with row - col = d - (n - 1). */
function diagonal(at: Line, [d, direction]: Square, n: number): Square[] {
  if (direction > 1 || d > 2 * n - 2)
    fail(at, `[${d}, ${direction}] is not a diagonal: they run from [0, 0] to [${2 * n - 2}, 1]`);
  const squares = Array.from({ length: n }, (_, row): Square => [row, direction ? d - row : row - d + n - 1]);
  return squares.filter(([, col]) => col >= 0 && col < n);
}

function readAlgebraic(row: Row, n: number, isSized: boolean): Square[] {
  return splitSquares(row.text).map((word) => {
    const [top, col] = squareNamed(word, n) ?? fail(row, `${show(word)} is not a square such as b4`);
    const isLarger = !isSized && Math.max(col + 1, n - top) <= MAX_N;
    if (top < 0 || col >= n)
      fail(row, `${show(word)} is off the ${n} \xd7 ${n} board`, isLarger ? { option: "n" } : {});
    return [top, col];
  });
}

/** Whether a heading puts the column first, as "col,row" does. */
function isColumnFirst({ headings, first }: Block): boolean {
  const words = [...headings.slice(-3), first.label].map(({ text }) => text).join("\n");
  const order = /\bcol\w*\W{1,3}(?:and |then )?row|\bx\W{1,3}y\b|\bfile\W{1,3}rank/i.exec(words)?.[0];
  if (order && !/^c/i.test(order))
    fail(first, `${show(order)} may be row and column, or column and row; name them row and col`);
  return order !== undefined;
}

/** One row of a block, with what it is known to hold. Algebraic squares have no `pairs`. */
interface Entry {
  row: Row;
  block: Squares;
  sense: Label["sense"];
  pairs?: Square[];
}

function entriesOf(block: Squares): Entry[] {
  const [senses, isTurned] = [sensesOf(block), !startsWithSquare(block.first.text) && isColumnFirst(block)];
  return block.rows.map((row, i) => {
    const sense = senses[i];
    const range = RANGE.exec(row.text) ?? (sense === "blocked" ? /^\s*\d+-\d+\s*$/.exec(row.text) : null);
    if (range || /^(?:[:-]|\.{2,3}|to|through)$/.test(row.label.text))
      fail(
        row,
        `${show(range?.[0] ?? row.label.text)} may make a range, which is not read; list each square`,
      );
    if (startsWithSquare(row.text)) return { row, block, sense };
    const pairs = block.isListed && row.index ? undefined : pairsOf(row.text);
    if (!pairs)
      fail(row, `${show(row.text.trim())} is neither a square such as b4 nor a pair such as (3, 1)`);
    return { row, block, sense, pairs: isTurned ? pairs.map(([col, row]) => [row, col]) : pairs };
  });
}

/** A log that names a square twice may have taken the queen back. */
function checkNoRepeat(entries: Entry[], n: number): void {
  if (entries.every(({ row }) => isPlain(row.label) && !row.remark?.words.length)) return;
  const seen = new Map<string, number>();
  for (const { row } of entries) {
    for (const square of listed([row], n).map(String)) {
      const line = seen.get(square) ?? row.line;
      if (line !== row.line)
        fail(
          row,
          `line ${line} names this square too, so the words may take its queen back; list each queen once`,
        );
      seen.set(square, line);
    }
  }
}

export function readSquares(blocks: Squares[], settings: Settings): Required<Board> {
  const [{ first }] = blocks;
  const entries = blocks.flatMap(entriesOf);
  const placed = entries.filter(
    ({ sense, row, pairs }) =>
      !/blocked|diags/.test(sense ?? (pairs && !isMap(row) ? settings.pairs : "") ?? ""),
  );
  const queens = placed.flatMap(({ pairs = [] }) => pairs);
  const isAlgebraic = entries.some(({ pairs }) => !pairs);
  const isWhole =
    isSolution(
      listed(
        placed.map(({ row }) => row),
        settings.n ?? DEFAULT_N,
      ),
    ) &&
    (isAlgebraic || (settings.n ?? queens.length) === queens.length);
  const isFullMap =
    queens.length > 1 &&
    placed.every(({ row }) => isMap(row)) &&
    isPermutation(queens.map(([row]) => row)) &&
    queens.every(([, col]) => col <= queens.length);

  for (const entry of entries) {
    const { row, pairs, sense } = entry;
    const namesQueens = splitSquares(row.text).every((word) => /^[Q\u2655\u265b][a-z]/.test(word));
    if (sense === "denied" || (sense === "unclear" && !isWhole && !namesQueens))
      fail(
        row,
        'the words here leave it unclear whether these are queens or blocked squares; write "Queens:" or "Blocked:" before them',
      );
    if (sense === "unclear") entry.sense = "queens";
    entry.sense ??= !pairs || isMap(row) ? "queens" : (settings.pairs ?? (isWhole ? "queens" : undefined));
    if (!entry.sense)
      fail(row, "these pairs are not a whole solution, so they may be queens or blocked squares", {
        option: "pairs",
      });
  }
  const n = settings.n ?? (isAlgebraic ? DEFAULT_N : isWhole || isFullMap ? queens.length : undefined);
  if (n === undefined)
    fail(
      first,
      `the size is not given: "${first.label.words[0] === "letting" ? "letting " : ""}n" is missing`,
      { option: "n" },
    );
  agreed(settings, first, n);
  checkNoRepeat(placed, n);

  const numbers = entries.flatMap(({ block, pairs = [] }) => (block.base === undefined ? pairs.flat() : []));
  const countsFrom1 = numbers.includes(n) || entries.some(({ row }) => isFact(row) || row.bracket === "|");
  const shownBase = settings.base ?? (numbers.includes(0) ? 0 : countsFrom1 ? 1 : undefined);
  // Numbered variables may count from 0 while their values count from 1.
  const columns = queens.map(([, col]) => col);
  const columnBase =
    isFullMap && queens.length === n && n > 3 && isPermutation(columns)
      ? (settings.base ?? Math.min(...columns))
      : undefined;
  const board = { n, queens: [] as Square[], blocked: [] as Square[] };
  const diagonals = new Set<string>();
  for (const { row, block, sense, pairs } of entries) {
    const marked = sense === "queens" ? board.queens : board.blocked;
    if (!pairs) for (const square of readAlgebraic(row, n, settings.n !== undefined)) marked.push(square);
    for (const pair of pairs ?? []) {
      const base =
        block.base ??
        shownBase ??
        fail(row, "it is unclear whether the rows and columns count from 0 or from 1", { option: "base" });
      const isVariable = columnBase !== undefined && sense === "queens";
      const square: Square = isVariable
        ? [pair[0] - (queens.some(([row]) => row === 0) ? 0 : 1), pair[1] - columnBase]
        : [pair[0] - base, pair[1] - base];
      if (sense === "diags") {
        if (!diagonals.has(String(pair))) marked.push(...diagonal(row, pair, n));
        diagonals.add(String(pair));
      } else if (square.some((i) => i < 0 || i >= n))
        fail(row, `[${pair.join(", ")}] is off the board, which counts from ${base} to ${n - 1 + base}`);
      else marked.push(square);
    }
  }
  for (const block of blocks) {
    use(
      [
        labelOf(block),
        ...block.rows.flatMap(({ label, remark }) => (remark ? [label, remark] : label)),
      ].filter(isExact),
    );
  }
  return board;
}
