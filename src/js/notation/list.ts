// A column per row, from the top: "1 3 0 2", "[2, 4, 1, 3]", "2413", or one entry on each line.

import { show } from "../checks.js";
import type { Board, Square } from "../types.js";
import {
  AMBIGUOUS,
  checkRows,
  fail,
  isPermutation,
  isSolution,
  isSpacer,
  numberIn,
  trimBlanks,
  unfit,
  type Line,
  type Source,
  type Row,
  type Settings,
  WHAT_IS_READ,
} from "./source.js";

const NO_QUEEN = /^(?:[-._?]?|-1|null|none|nil)$/i;

export function splitEntries(text: string): string[] {
  const bare = text.replace(/(\d)[-\u2013](?=\d)|->|[\u2192:]/g, "$1 ").replace(/["'`<>]|^\/ | \/$/g, "");
  // Between two tabs there may be an empty entry, unless spaces separate the entries and tabs only indent.
  const separator = /[,;|]/.test(bare) || /\S +\S/.test(bare) ? /[,;|]/ : "\t";
  return bare.split(separator).flatMap((cell) => cell.trim().split(/\s+/));
}

/** Two kinds of separator make groups, as in "0,1 1,3" or "0 1; 1 0": pairs or rows, not one list. */
function hasGroups(text: string): boolean {
  const gaps = text.split(/[\w.?]+/).slice(1, -1);
  return new Set(gaps.map((gap) => /[,;|:\u2192]|->|^[-\u2013]$/.exec(gap)?.[0] ?? " ")).size > 1;
}

/** Each entry with its line, or none where the rows are not laid out as one list. */
function entriesOf(rows: Row[]): Line[] {
  const filled = rows.filter((row) => !isSpacer(row));
  if (filled.length === 1) {
    const [{ line, text, bracket }] = filled;
    const words = hasGroups(text) ? [] : splitEntries(bracket ? text.trim() : text);
    while (bracket && words.at(-1) === "") words.pop();
    return words.map((text) => ({ line, text }));
  }
  const column = rows
    .filter(({ text }) => text.trim() !== "")
    .map(({ line, text }) => ({ line, text: trimBlanks(splitEntries(text)).join(" ") }));
  return column.some((entry) => entry.text.includes(" ")) ? [] : column;
}

/** Whether the rows, below any size, are 1s among blank cells: ruled, or square, or with the 1s not below one another. */
export function areSheet(all: Row[]): boolean {
  const rows = all.length > 2 && numberIn(all[0]) === all.length - 1 ? all.slice(1) : all;
  if (rows.length < 2 || rows.some(({ text }) => /[^\s,;|"'`1]|11/.test(text))) return false;
  const cells = rows.map(({ text }) => splitEntries(text));
  const columns = new Set(cells.map((row) => row.indexOf("1")).filter((col) => col >= 0));
  return (
    columns.size > 1 || rows[0].text.includes("|") || cells.every(({ length }) => length === rows.length)
  );
}

/** Whether the rows are one list, in a line or in a column, and no grid. */
export function isList(rows: Row[], { base, symbols }: Settings): boolean {
  const hasSymbol = ({ text }: Row): boolean =>
    /[q#\u2655\u265b]/i.test(text) || [...symbols.keys()].some((symbol) => text.includes(symbol));
  if (rows.some(hasSymbol) || areSheet(rows)) return false;
  const words = trimBlanks(entriesOf(rows).map((entry) => entry.text));
  const text = words.join(" ");
  const isColumn = (word: string): boolean =>
    /^(?:-1|[01]\.0?|1[01]*)$/.test(word) && Number(word) <= words.length;
  const areGridRows = words.some((word) => /^[01._/-]{2,}$/.test(word) && !isColumn(word));
  if (areGridRows && (rows.length > 1 || !/[2-9]|^(?:01|10)$/.test(text))) return false;
  return /\d|null|none/i.test(text) || (words.includes("-") && base !== undefined);
}

/** The entries of a row, where bare digits are an entry each. */
export function columnsOf({ text }: Line): string[] {
  const words = trimBlanks(splitEntries(text));
  return words.length === 1 ? [...words[0].slice(0, 11)] : words;
}

/** Whether the row holds each of four or more columns once. */
export function isWholeList(row: Line): boolean {
  const columns = /3/.test(row.text) ? columnsOf(row) : [];
  return columns.length > 3 && isPermutation(columns);
}

/** Whether the rows are one list, wrapped after commas or making a solution together. */
export function isWrapped(rows: Row[]): boolean {
  if (rows.length < 2 || rows.length > 500 || rows.some(({ bracket }) => bracket)) return false;
  const lines = rows.map(({ text }) => trimBlanks(splitEntries(text)));
  const columns = lines.flat().map(Number);
  const base = columns.includes(0) ? 0 : 1;
  const goOn = rows.slice(0, -1).every(({ text }) => text.trimEnd().endsWith(","));
  return (
    lines[0].length > 2 &&
    isPermutation(columns) &&
    (goOn || (!rows.some(isWholeList) && isSolution(columns.map((col, row) => [row + base, col]))))
  );
}

/** Separators at the ends may be a spreadsheet's padding, or rows without a queen. */
function withoutPadding(source: Source, entries: Line[]): Line[] {
  const all = entries.map((entry) => entry.text);
  const words = trimBlanks(all);
  if (words.length === all.length || source.n === all.length) return entries;
  const columns = words.length === 1 ? [...words.join("")] : words;
  if (source.n === undefined && !(columns.length >= 4 && isPermutation(columns))) {
    fail(
      source.first,
      "the empty entries at the list's ends may or may not be rows, which can be written as -",
      { option: "n" },
    );
  }
  const start = all.findIndex(Boolean);
  return entries.slice(start, start + words.length);
}

/** In "1 - 3 - 0 - 2" the dashes may be separators. */
function hasDashesBetween(words: string[]): boolean {
  return (
    words.length > 1 && words.length % 2 === 1 && words.every((word, i) => (word === "-") === (i % 2 === 1))
  );
}

function withoutDashes(source: Source, entries: Line[]): Line[] {
  if (!hasDashesBetween(entries.map((entry) => entry.text)) || source.n === entries.length) return entries;
  if (source.n === undefined)
    fail(source.first, "the dashes may be separators or rows without a queen", { option: "n" });
  return entries.filter((entry) => entry.text !== "-");
}

function findBase({ first }: Source, words: string[]): number {
  const columns = words.filter((word) => !NO_QUEEN.test(word)).map(Number);
  const zeros = columns.filter((col) => col === 0).length;
  if (zeros > 1 && columns.length === words.length) {
    fail(first, "0 may be the first column or a row without a queen, which can be written as -", {
      option: "base",
    });
  }
  const last = columns.lastIndexOf(0);
  const rest = words
    .slice(words[1] === "-" ? 2 : 1)
    .map((col, row): Square => [row + (last > 0 ? 0 : 1), Number(col)]);
  if (
    !first.bracket &&
    first.index === undefined &&
    first.text.includes(words[1] ?? "") &&
    !isPermutation(words) &&
    isSolution(rest)
  )
    fail(first, `${show(words[0])} may be a column, or a number in front of a solution`, { option: "base" });
  if (zeros > 0 || columns.length === 0) return 0;
  if (columns.some((col) => col >= words.length)) return 1;
  fail(first, "it is unclear whether the columns count from 0 or from 1", { option: "base" });
}

export function readList(source: Source): Board {
  let entries = withoutDashes(source, withoutPadding(source, entriesOf(source.rows)));
  const [only] = entries;
  if (only && entries.length === 1 && !NO_QUEEN.test(only.text)) {
    if (/^\d+\.\d+$/.test(only.text) && source.n !== only.text.length)
      fail(only, `${show(only.text)} may be a number, or a list with a row that has no queen`, {
        option: "n",
      });
    if (/^(?:[2-9]|[1-9]\d\d?)$/.test(only.text) && source.n !== only.text.length)
      fail(
        only,
        `${show(only.text)} may be a size or a list; write n=${only.text}, or separate the columns`,
        AMBIGUOUS,
      );
    entries = [...only.text.slice(0, 11)].map((text) => ({ ...only, text }));
    // Past nine columns "10" could be one entry or two, but ten different digits can only be ten.
    if (entries.length > 10)
      fail(only, `${show(only.text)} is too long for bare digits; separate the columns`);
  }
  for (const [row, entry] of entries.entries()) {
    if (!NO_QUEEN.test(entry.text) && !/^\d+(?:\.0*)?$/.test(entry.text)) {
      fail(
        entry,
        `${show(entry.text)} is neither a column nor - for a row without a queen: ${WHAT_IS_READ}`,
        {
          within: `entry ${row + 1}`,
        },
      );
    }
  }
  const n = checkRows(source, entries.length);
  const base =
    source.base ??
    findBase(
      source,
      entries.map((entry) => entry.text),
    );
  const queens = entries.flatMap((entry, row): Square[] => {
    if (NO_QUEEN.test(entry.text)) return [];
    const col = Number(entry.text) - base;
    if (col < 0 || col >= n) {
      const cause = `column ${col + base} is off the board: a list has one entry per row, so this one has n = ${n} and columns ${base} to ${n - 1 + base}`;
      fail(entry, cause, { within: `entry ${row + 1}` });
    }
    return [[row, col]];
  });
  return { n, queens };
}

export function writeList({ n, queens }: Required<Board>, base: number): string {
  const words = Array<string>(n).fill("-");
  for (const [row, col] of queens) {
    if (words[row] !== "-")
      unfit(`"list" holds one queen per row, got more in row ${row}; use "grid" or "json"`);
    words[row] = String(col + base);
  }
  const settings = (hasDashesBetween(words) ? `n=${n} ` : "") + (isPermutation(words) ? "" : `base=${base} `);
  return settings + words.join(" ");
}
