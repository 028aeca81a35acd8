// Cuts drawn grids into rows of cells, leaving out their frames, coordinates and quotes.

import { fileName } from "./algebraic.js";
import { fail, isSpacer, use, type Row, type Settings } from "./source.js";

export interface Cells {
  row: Row;
  /** A blank cell is "". */
  cells: string[];
}

/** A frame's line, or a row of empty squares: only the other rows can tell. */
function isDashes({ text }: Row): boolean {
  return /^[\s|:_-]*$/.test(text) && /[-_]/.test(text);
}

function isFrame({ text }: Row, { symbols }: Settings): boolean {
  const isDrawn = [...text.slice(0, 99)].some((c) => /[+=~*\u2500-\u257f]/.test(c) && !symbols.has(c));
  return isDrawn && /^[\s|:+=~\u2500-\u257f-]*$|^\s*\*{3,}\s*$/.test(text);
}

/** "a b c ...", "0 1 2 ..." or "1 2 3 ...". Three at least, or it could be a row of 0 and 1. */
export function isHeading({ text }: Row): boolean {
  const words = text.toLowerCase().match(/[^\s,;|"]+/g) ?? [];
  const names = words.length === 1 ? [...words[0]] : words;
  const series = [fileName, String, (i: number): string => String(i + 1)];
  return names.length > 2 && series.some((name) => names.every((text, i) => text === name(i)));
}

/** Takes off row numbers, which go up or down by one in each grid, and their repeats on the right. */
function withoutRowNumbers(rows: Row[]): Row[] {
  const [left, right] = [/^[\s|"]*(\d+)[":)]? *[,;\t]?/, /[ ,;\t](\d+) *$/];
  const drawn = rows.filter((row) => !isDashes(row) && !isSpacer(row));
  const numbers = drawn.map(({ text, index }) => Number(index?.value ?? left.exec(text)?.[1]));
  const step = numbers[1] - numbers[0];
  const follows = (i: number): boolean => numbers[i] === numbers[i - 1] + step;
  const starts = (i: number): boolean =>
    (drawn[i].index !== undefined || numbers[i] <= (step > 0 ? 1 : numbers.length)) &&
    follows(i + 1) &&
    follows(i + 2);
  if (Math.abs(step) !== 1 || !numbers.every((_, i) => follows(i) || starts(i))) {
    if (drawn.length > 2 && drawn.every(({ index }) => index))
      fail(drawn[0], "the rows' numbers are not in order");
    return rows;
  }
  use([{ tokens: drawn.flatMap(({ index }) => index ?? []) }]);
  const bare = ({ text, index }: Row): string => (index ? text : text.replace(left, ""));
  const repeats = drawn.every((row, i) => Number(right.exec(bare(row))?.[1]) === numbers[i]);
  return rows.map((row) => ({ ...row, text: repeats ? bare(row).replace(right, "") : bare(row) }));
}

function splitCells(text: string): string[] {
  const bare = text.replace(/["'`]/g, "");
  if (bare.includes("|"))
    return bare
      .trim()
      .replace(/^\||\|$/g, "")
      .split("|");
  if (/[,;]/.test(bare)) return bare.split(/[,;]/);
  return bare.includes("\t") ? bare.split("\t") : bare.trim().split(/[ /]+/);
}

/** A line is one row of cells, or else rows written as strings: ".Q..", "...Q". */
function toCells(row: Row, text = row.text): Cells[] {
  const parts = splitCells(text.replace(/\btrue\b/gi, "1").replace(/\bfalse\b/gi, "0")).map((cell) =>
    cell.trim(),
  );
  const cells = parts.length > 2 ? parts.map((cell) => cell.replace(/^([01])\.0?$/, "$1")) : parts;
  const filled = cells.filter(Boolean);
  const long = filled.filter((cell) => cell.length > 1 && [...cell].length > 1);
  if (long.length * 2 <= filled.length || /-\d*[2-9]/.test(text)) return [{ row, cells }];
  return filled.map((string) => ({ row, cells: [...string.replace(/\s/g, "")] }));
}

/** Whether one line holds a whole grid, as in a LeetCode answer. */
export function isGridLine(row: Row): boolean {
  const rows = toCells(row);
  return rows.length > 1 && rows.every(({ cells }) => cells.length === rows.length);
}

/** Refuses lines that each hold a row of several grids. */
export function checkNotSideBySide(rows: Row[]): void {
  const drawn = rows.filter(({ text }) => /[^\s=-]/.test(text));
  const isSplit = (row: Row): boolean => {
    const strings = /[",;/]/.test(row.text) ? [] : toCells(row);
    return (
      strings.length > 1 && strings.every(({ cells }) => cells.length > 2 && cells.length <= drawn.length)
    );
  };
  if (drawn.length > 2 && drawn.every(isSplit))
    fail(drawn[0], "these may be grids side by side; put each below the one before");
}

export function splitRows(all: Row[], settings: Settings): Cells[] {
  const rows = withoutRowNumbers(all.filter((row) => !isFrame(row, settings) && !isHeading(row)));
  // With n - 1 bars in each of n rows there is no frame, so a bar at an end stands beside a blank cell.
  const isUnframed = rows.every((row) => !isDashes(row) && row.text.split("|").length === rows.length);
  const lines = rows.flatMap((row) => toCells(row, isUnframed ? row.text.replaceAll("|", ",") : row.text));
  // Dashes are a rule, unless they fit as a row, and dashes may be this grid's empty squares.
  const others = lines.filter(({ row }) => !isDashes(row));
  const has = (symbol: string): boolean => others.some(({ cells }) => cells.includes(symbol));
  const dashIsEmpty = has("-") || has("_") || ![".", "0", ""].some(has);
  const widths = new Set(others.map(({ cells }) => cells.length));
  const fits = ({ row, cells }: Cells): boolean =>
    widths.size === 0 || (widths.has(cells.length) && toCells(row).length === 1);
  return lines.filter((line) => !isDashes(line.row) || (dashIsEmpty && fits(line)));
}
