// What the readers are given, and how they complain.

import { coded, type ErrorFields } from "../errors.js";
import type { Board, Square } from "../types.js";

export const MAX_N = 1000;
/** In characters. The largest board takes a tenth of it as a grid. */
export const MAX_LENGTH = 10_000_000;

export interface Line {
  /** From 1, as an editor shows it. */
  line: number;
  text: string;
}

/** A piece of the text, as it was written. A `note` is a comment, a date or the like, which no reader looks at. */
export interface Token extends Line {
  type: "word" | "data" | "setting" | "index" | "note" | "open" | "close" | "newline";
  /** Its one spelling, where it has many: "0:" for `q[0] =`, and "n=8" for `letting n be 8`. */
  value: string;
  /** Set by whatever puts it into a board. All other tokens are reported. */
  isUsed: boolean;
}

export type Kind = "queens" | "blocked";

/** Words that lead up to data, or follow it, and what labels.ts makes of them. */
export interface Label extends Line {
  tokens: Token[];
  words: string[];
  /** What it says that squares are. A whole solution settles "unclear", but not "denied". */
  sense?: Kind | "diags" | "unclear" | "denied";
}

/** Data with no word in it: a grid's row, a list, a FEN, or some squares. */
export interface Row extends Line {
  tokens: Token[];
  label: Label;
  /** The words after it on its line. */
  remark?: Label;
  /** The bracket that it stood in; "|" for MiniZinc's `[| ... |]`. */
  bracket?: string;
  /** The number in front of it, as in "3) ...". */
  index?: Token;
}

/** Rows that belong together. None is blank, though a spreadsheet's may hold separators alone. */
export interface Block {
  rows: Row[];
  /** Where to report a fault of the whole. */
  first: Row;
  /** The lines of words between it and the block before. */
  headings: Label[];
  /** Whether brackets hold it, so that it is one board's and all of it. */
  isListed: boolean;
  /** The words that end it. */
  below?: Line;
  /** Three or more empty rows of a sheet, above its title. */
  margin?: Line;
}

/** What a square holds, by the symbol that formatBoard writes for it. */
export type Mark = "Q" | "#" | ".";

/** What is known beside the board itself: from the options, or from `n=...` and `base=...` in the text. */
export interface Settings {
  n?: number;
  base?: number;
  pairs?: Kind;
  symbols: ReadonlyMap<string, Mark>;
}

export type Source = Settings & Block;

/** A board, and how it was given. */
export interface Found {
  board: Required<Board>;
  line: number;
  notation: "grid" | "list" | "fen" | "map" | "squares" | "size";
  /** Whether nothing but a default or a passing mention gave its size. */
  isUnsized?: boolean;
  /** Whether it stood in braces, as an object with keys. */
  isObject?: boolean;
}

interface Fault {
  /** Narrows the place, as in "entry 3". */
  within?: string;
  /** The option that would settle it. */
  option?: string;
  advice?: string;
  code?: ErrorFields["code"];
}

export const AMBIGUOUS = { code: "ERR_BOARD_AMBIGUOUS" } as const;
export const WHAT_IS_READ = "expected a grid, a column list, squares, pairs, FEN or JSON";

export function fail({ line }: { line: number }, cause: string, fault: Fault = {}): never {
  const { within, option, advice = option && `set the option ${option}` } = fault;
  const reason = `line ${line}${within ? `, ${within}` : ""}: ${cause}`;
  const code = fault.code ?? (option ? AMBIGUOUS.code : "ERR_BOARD_SYNTAX");
  const error = new SyntaxError(advice ? `${reason}; ${advice}` : reason);
  throw coded(error, code, { line, reason, ...(option && { option }) });
}

export function unfit(message: string): never {
  throw coded(new RangeError(message), "ERR_NOTATION_UNFIT", { option: "notation" });
}

/** Passes a size or a base that the text shows, if it is allowed and nothing contradicts it. */
export function agreed(
  settings: Pick<Settings, "n" | "base">,
  at: { line: number },
  value: number,
  option: "n" | "base" = "n",
  says = `${option} is ${value} here`,
): number {
  const [max, given = value] = [option === "n" ? MAX_N : 1, settings[option]];
  if (value > max) fail(at, `${says}, and the most is ${max}`);
  if (given === value) return value;
  const cause = `${says}, but ${says.startsWith(option) ? "" : "n "}is given as ${given}`;
  fail(at, cause, { option, advice: "", code: "ERR_BOARD_SIZE" });
}

export function checkRows(source: Source, n: number): number {
  return agreed(source, source.first, n, "n", `the board has ${n} rows`);
}

/** Records whether these rows or labels went into a board. */
export function use(parts: { tokens: Token[] }[], isUsed = true): void {
  for (const { tokens } of parts) for (const token of tokens) token.isUsed = isUsed;
}

/** A spreadsheet's empty row. */
export function isSpacer({ text }: Line): boolean {
  return /^[\s,;"'`]*$/.test(text);
}

/** An underline, or a line between boards. Only a grid can take it for a row. */
export function isRule({ text }: Line): boolean {
  return /^\s*[-=*~_]{3,}[\s,;]*$/.test(text);
}

/** What judges, Prolog, Python and PGN put after the last board. */
export function isEndMark({ text }: Line): boolean {
  return /^\s*(?:0|-1|-1 -1|true\.?|false\.?|None|\*)[\s,;]*$/i.test(text);
}

export function isFiller(row: Row): boolean {
  return !row.bracket && (isSpacer(row) || isRule(row) || isEndMark(row));
}

/** The number of a row that holds nothing else. */
export function numberIn(row?: Row): number | undefined {
  return row && !row.bracket && /^\s*(?:0|[1-9]\d*)[\s,;]*$/.test(row.text) ? parseInt(row.text) : undefined;
}

/** Drops the blank cells at both ends of a row. */
export function trimBlanks(cells: string[]): string[] {
  return cells.slice(Math.max(cells.findIndex(Boolean), 0), cells.findLastIndex(Boolean) + 1);
}

export function isPermutation(columns: readonly (string | number)[]): boolean {
  const sorted = columns.map((col) => (col === "" ? NaN : Number(col))).sort((a, b) => a - b);
  return [0, 1].some((base) => sorted.every((col, i) => col === i + base));
}

/** Whether these are four or more queens that fill a board in peace, counted from 0 or from 1. */
export function isSolution(queens: readonly Square[]): boolean {
  if (queens.length < 4 || queens.length > MAX_N) return false;
  const [rows, columns] = [queens.map(([row]) => row), queens.map(([, col]) => col)];
  const differ = (sign: number): boolean =>
    new Set(queens.map(([row, col]) => row + sign * col)).size === queens.length;
  const shareBase = rows.includes(0) === columns.includes(0);
  return isPermutation(rows) && isPermutation(columns) && shareBase && differ(1) && differ(-1);
}
