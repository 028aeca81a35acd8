// A picture of the board, one symbol per square. grid-layout.ts finds the cells; this gives them meaning.

import { show } from "../checks.js";
import type { Board, Square } from "../types.js";
import type { Cells } from "./grid-layout.js";
import { mentionsBlocked } from "./labels.js";
import { checkRows, fail, isSolution, trimBlanks, unfit, WHAT_IS_READ } from "./source.js";
import type { Mark, Settings, Source } from "./source.js";

function markOf(cell: string, { symbols }: Settings): Mark | undefined {
  if (symbols.has(cell)) return symbols.get(cell);
  if (/^[Qq1\u2655\u265b\u{1f451}]$/u.test(cell)) return "Q";
  if (/^[-._0\xb7\u22c5\u2013\u25a1\u2b1c]$/.test(cell)) return ".";
  return cell === "#" ? cell : undefined;
}

function squaresOf(rows: Cells[], isMarked: (cell: string) => boolean): Square[] {
  return rows.flatMap(({ cells }, row) =>
    cells.flatMap((cell, col): Square[] => (isMarked(cell) ? [[row, col]] : [])),
  );
}

export function drawsSolution(rows: Cells[], settings: Settings): boolean {
  const queens = squaresOf(rows, (cell) => markOf(cell, settings) === "Q");
  return queens.length === rows.length && isSolution(queens);
}

function failCell({ row, cells }: Cells, unknown: number): never {
  const long = cells.findIndex((cell) => [...cell].length > 1);
  const col = long < 0 ? unknown : long;
  const within = `cell ${col + 1}`;
  if (long >= 0)
    fail(row, `${show(cells[col])} is not one square's symbol, such as Q, # or a dot: ${WHAT_IS_READ}`, {
      within,
    });
  const advice = "set the option symbols.queen, symbols.blocked or symbols.empty";
  const cause = /[2-9]/.test(cells[col])
    ? "has no meaning in a grid, and its line is not a whole column list"
    : "could be a queen, a blocked square or an empty one";
  fail(row, `${show(cells[col])} ${cause}`, { within, advice, option: "symbols" });
}

/** Replaces each symbol by its mark. Blank cells stay blank. */
function toMarks(source: Source, rows: Cells[]): Cells[] {
  // Beside Q, programs print 1 for a square that is attacked or free. Under "blocked" it may be that.
  const labels = [source.headings.at(-1), source.first.label];
  const isUnderBlocked = labels.some(
    (label) =>
      label?.sense === "blocked" || (label && /\b1\b/.test(label.text) && mentionsBlocked(label.text)),
  );
  const hasQueen = rows.some(({ cells }) =>
    cells.some((cell) => cell !== "1" && markOf(cell, source) === "Q"),
  );
  const isOneUnclear = (isUnderBlocked || hasQueen) && !source.symbols.has("1");
  return rows.map((line) => ({
    row: line.row,
    cells: line.cells.map(
      (cell, col) =>
        cell && ((cell === "1" && isOneUnclear ? undefined : markOf(cell, source)) ?? failCell(line, col)),
    ),
  }));
}

/** The width that most rows have, so that the blame falls on the odd one. */
function usualWidth(rows: Cells[]): number {
  const widths = rows.map((row) => row.cells.length).sort((a, b) => a - b);
  return widths.includes(rows.length) ? rows.length : (widths[widths.length >> 1] ?? 0);
}

function checkRectangle(rows: Cells[], option?: string): number {
  const width = usualWidth(rows);
  for (const [i, { row, cells }] of rows.entries()) {
    if (cells.length !== width) {
      fail(row, `the grid is ragged: row ${i + 1} has ${cells.length} cells, not ${width}`, { option });
    }
  }
  return width;
}

/** A grid that is too low may have been cut in two by a line of words. */
function extent({ below }: Source, width: number, height: number): string {
  const cause =
    below && height < width ? `, since the words ${show(below.text)} in line ${below.line} end it` : "";
  return `it is ${width} wide and ${height} high${cause}`;
}

/** Where empty squares have a symbol, blank cells around them are only a margin. */
function fitDrawn(source: Source, rows: Cells[]): Cells[] {
  const trimmed = rows
    .map((row) => ({ ...row, cells: trimBlanks(row.cells) }))
    .filter((row) => row.cells.length > 0);
  const n = trimmed.length;
  if (n > 1 && trimmed.every(({ cells }) => cells.length === n && !cells.includes(""))) return trimmed;
  const width = checkRectangle(rows);
  if (width !== rows.length) {
    fail(source.first, `the grid is not square: ${extent(source, width, rows.length)}`);
  }
  return rows;
}

/** The rows and columns that hold a queen, if these make a square with one queen in each. */
function findSolution(rows: Cells[]): Cells[] | undefined {
  const top = rows.findIndex((row) => row.cells.some(Boolean));
  const used = rows.filter((row) => row.cells.some(Boolean));
  const columns = used.map((row) => row.cells.indexOf("Q")).sort((a, b) => a - b);
  const [left = -1] = columns;
  const cropped = rows.slice(top, top + used.length);
  const isWhole =
    used.length >= 4 &&
    columns.every((col, i) => col === left + i) &&
    cropped.every((row) => row.cells.filter(Boolean).join("") === "Q");
  return isWhole ? cropped.map((row) => ({ ...row, cells: row.cells.slice(left) })) : undefined;
}

/**
 * Where empty squares are blank cells, the edges are in doubt: spreadsheets drop empty rows and
 * columns at the end, and add others. So a sheet that is not square needs n, or a whole solution.
 */
function fitSheet(source: Source, rows: Cells[]): Cells[] {
  const { n, first, below, margin } = source;
  const above = source.headings.at(-1);
  const width = n === undefined ? checkRectangle(rows, "n") : usualWidth(rows);
  if (n === undefined && width === rows.length) return rows;
  const solution = findSolution(rows);
  if (solution && solution.length === (n ?? solution.length)) return solution;
  if (margin && rows.length < (n ?? width))
    fail(
      margin,
      "these empty rows may be the board's first, or a gap above the title; remove the title and any gap",
    );
  if (n === undefined)
    fail(first, `the sheet's size is unclear: ${extent(source, width, rows.length)}`, {
      option: "n",
    });
  const span = (source.rows.at(-1)?.line ?? 0) - (above?.line ?? 0);
  if (rows.length < n && below)
    fail(below, "this may be a row of the sheet above, which has too few; remove it");
  if (rows.length < n && span > source.rows.length) {
    fail(
      first,
      "blank lines or comments here may or may not be rows; remove them, or give each row its separators",
    );
  }
  if (rows.length !== n && above && !rows[0]?.cells.some(Boolean)) {
    fail(
      first,
      "this empty row may be the board's first, or a gap below the title; remove the title and any gap",
    );
  }
  for (const [i, { row, cells }] of rows.entries()) {
    const col = cells.findIndex((cell, col) => cell !== "" && Math.max(i, col) >= n);
    if (col >= 0) fail(row, `this is off the ${n} \xd7 ${n} board`, { within: `cell ${col + 1}` });
  }
  return Array.from({ length: n }, (_, row) => rows[row] ?? { row: first, cells: [] });
}

export function readGrid(source: Source, cells: Cells[]): Board {
  const marked = toMarks(source, cells);
  if (marked.length === 0) fail(source.first, "the grid has no squares");
  const has = (mark: string): boolean => marked.some((row) => row.cells.includes(mark));
  const rows = has("") && !has(".") ? fitSheet(source, marked) : fitDrawn(source, marked);
  const n = checkRows(source, rows.length);
  return {
    n,
    queens: squaresOf(rows, (mark) => mark === "Q"),
    blocked: squaresOf(rows, (mark) => mark === "#"),
  };
}

export function writeGrid({ n, queens, blocked }: Required<Board>): string {
  const cells = Array<Mark>(n * n).fill(".");
  for (const [row, col] of blocked) cells[row * n + col] = "#";
  for (const [row, col] of queens) {
    if (cells[row * n + col] === "#")
      unfit(`a grid cannot hold a queen on a blocked square, got [${row}, ${col}]; use "json"`);
    cells[row * n + col] = "Q";
  }
  return Array.from({ length: n }, (_, row) => cells.slice(row * n, row * n + n).join("")).join("\n");
}
