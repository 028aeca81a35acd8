// Cuts rows that draw boards into grids and column lists, with the sizes and end marks that judges put around them.

import { show } from "../checks.js";
import { drawsSolution, readGrid } from "./grid.js";
import { isHeading, splitRows, toCells, type Cells } from "./grid-layout.js";
import { areSheet, columnsOf, isList, isWholeList, readList, splitEntries, unwrapped } from "./list.js";
import { isEndMark, isFiller, isPermutation, isRule, isSpacer, numberIn, trimBlanks } from "./rows.js";
import { AMBIGUOUS, checkSize, fail, use, type Found, type Row, type Source } from "./source.js";

/** One board's rows, under the numbers on lines of their own above it. A grid has its `cells`. */
type Part = { sizes: Row[]; rows: Row[]; cells?: Cells[] };

/** Whether a row among others is a board: a LeetCode answer, or a list. In order, numbers are a grid's heading. */
function standsAlone(row: Row, source: Source, mayHaveGaps: boolean): boolean {
  const [strings, isMarked] = [toCells(row), !!(row.bracket ?? row.index)];
  if (!/[2-9]/.test(row.text))
    return !!strings[1] && strings.every(({ cells }) => cells.length === strings.length);
  if (isHeading(row) || isWholeList(row)) return isWholeList(row) && (isMarked || !isHeading(row));
  return mayHaveGaps && /\S[\s,]+\S+[\s,]+\S/.test(row.text) && isList([row], source);
}

/** Whether the row is "8", "8 8" or an end mark, and not a row of 0 and 1 like one beside it. */
function isMark(row: Row, neighbours: (Row | undefined)[]): boolean {
  const shape = (some?: Row): string | undefined => some?.text.trim().replace(/[01Q#.]/g, ".");
  if (/^\s*(?:[01]{2,}|[01] [01])\s*$/.test(row.text) && neighbours.map(shape).includes(shape(row)))
    return false;
  return !row.bracket && (numberIn(row) !== undefined || isEndMark(row) || /^\s*(\d+) \1\s*$/.test(row.text));
}

/** Cuts before each size, and around each board that one line holds. */
function cut(source: Source): Part[] {
  const parts: Part[] = [{ sizes: [], rows: [] }];
  // A list that lacks a column needs a bracket, an index or the base. In a grid, only row numbers pass 1.
  const bare = source.rows.filter((row) => !row.index && numberIn(row) === undefined);
  const hasColumns = splitRows(bare, source).some(({ cells }) => /[2-9]/.test(cells.join()));
  let wasAlone = false;
  for (const [i, row] of source.rows.entries()) {
    const isAlone = standsAlone(
      row,
      source,
      !!(row.bracket ?? row.index) || (hasColumns && source.base !== undefined),
    );
    const isSize = !isAlone && isMark(row, [source.rows[i - 1], source.rows[i + 1]]);
    if (wasAlone && !isSize && isFiller(row)) continue;
    let part = parts[parts.length - 1];
    if (isSize || isAlone || wasAlone) {
      if (part.sizes.length === 0 && part.rows.every(isFiller)) part.rows = [];
      else if (part.rows.length > 0) parts.push((part = { sizes: [], rows: [] }));
    }
    if (!isSize || /\d/.test(row.text)) (isSize ? part.sizes : part.rows).push(row);
    wasAlone = isAlone;
  }
  return parts;
}

/** Takes square grids off the top while the next stands apart, or their size is given, or they are solutions. */
function cutGrids({ sizes, rows }: Part, source: Source): Part[] {
  const all = splitRows(rows, source);
  const isDrawn = all.some(({ cells }) => cells.includes(".") || cells.includes("0"));
  const lines = all.filter(({ row }) => !(isDrawn && isSpacer(row)));
  const gap = (i: number): number => lines[i].row.line - lines[i - 1].row.line;
  const starts = [0];
  for (let at = 0; at < lines.length; starts.push(at)) {
    const width = (isDrawn ? trimBlanks(lines[at].cells) : lines[at].cells).length;
    const height = source.n ?? width;
    const [grid, next] = [lines.slice(at, (at += height)), lines.slice(at, at + height)];
    if (height < 2 || next.length < 2 || next.every(({ row }) => isSpacer(row))) break;
    const isSized = source.n === width && lines.length % height === 0;
    const areKnown = height > 3 && (isSized || (drawsSolution(grid, source) && drawsSolution(next, source)));
    if (gap(at) <= gap(at - 1) && !areKnown) break;
  }
  return starts.map((at, i) => ({ sizes: i ? [] : sizes, rows, cells: lines.slice(at, starts[i + 1]) }));
}

/** Refuses lines that may each hold a row of several grids. */
function checkNotSideBySide(rows: Row[]): void {
  const drawn = rows.filter(({ text }) => /[^\s=-]/.test(text));
  const isSplit = (row: Row): boolean => {
    const widths = toCells(row).map(({ cells }) => cells.length);
    const isOneGrid = /[",;/]/.test(row.text) && widths.length === widths[0];
    return widths.length > 1 && !isOneGrid && widths.every((width) => width > 2 && width <= drawn.length);
  };
  if (drawn.length > 2 && drawn.every(isSplit))
    fail(drawn[0], "these may be grids side by side; put them one below another");
}

/** A number after the last board is an end mark or a count, unless it could be more of that board or the next. */
function checkEnd(parts: Part[], marks: Row[]): void {
  const { rows, cells } = parts[parts.length - 1];
  const words = cells ? [] : columnsOf(rows[0]);
  const next = cells ? -1 : words.length + (words.includes("0") ? 0 : 1);
  for (const [i, mark] of marks.entries()) {
    const isCount = i === 0 && parts[0].sizes.length === 0 && numberIn(mark) !== next;
    if (!(isCount || isEndMark(mark) || mark.text.trim() === "0 0") || !isPermutation(words))
      fail(
        mark,
        `${show(mark.text.trim())} may be more of the board above, or the size of one that is missing`,
      );
  }
}

/** The whole lists that stand between rules or blank lines, if there are several and nothing else. */
function splitLists(rows: Row[], source: Source): Row[][] | undefined {
  const gaps = rows.map((row, i) => row.line - (rows[i - 1]?.line ?? -Infinity));
  const usual = gaps.reduce((least, gap) => Math.min(least, gap), Infinity);
  const starts = [...rows.keys()].filter((i) => gaps[i] > usual);
  const lists = starts.map((at, i) => unwrapped(rows.slice(at, starts[i + 1])));
  const isWhole = (list: Row[]): boolean => {
    const words = list.flatMap((row) => trimBlanks(splitEntries(row)));
    return words.length > 1 && isPermutation(words) && isList(list, source) && !isHeading(list[0]);
  };
  return lists.length > 1 && lists.every(isWhole) ? lists : undefined;
}

function readPart(whole: Source, rows: Row[], cells?: Cells[]): Found {
  const source = {
    ...whole,
    rows,
    first: cells?.[0]?.row ?? rows.find((row) => !isSpacer(row)) ?? whole.first,
  };
  const board = cells ? readGrid(source, cells) : readList(source);
  return { board, line: source.first.line, notation: cells ? "grid" : "list" };
}

export function readTable(source: Source): Found[] {
  const { rows, first } = source;
  use(rows);
  const unruled = unwrapped(rows.filter((row) => !isRule(row)));
  const lists = splitLists(unruled, source);
  if (lists) return lists.map((list) => readPart(source, list));
  const isRuled = rows.some(
    (row) => isRule(row) && row.line > unruled[0]?.line && row.line < unruled[unruled.length - 1].line,
  );
  const areSeveral = isRuled || (unruled.length > 1 && unruled.some(isWholeList));
  if (rows.length === 0 || (!areSeveral && isList(unruled, source))) return [readPart(source, unruled)];
  if (!first.bracket) checkNotSideBySide(rows);

  // In a sheet, "1," is a row and no size.
  const top = Number(rows.length > 2 && numberIn(first) === rows.length - 1);
  const pieces = areSheet(rows) ? [{ sizes: rows.slice(0, top), rows: rows.slice(top) }] : cut(source);
  const marks =
    pieces.length > 1 && pieces[pieces.length - 1].rows.every(isFiller) ? pieces.splice(-1)[0].sizes : [];
  const parts = pieces.flatMap((part): Part[] => {
    const own = part.rows.filter((row) => !isFiller(row));
    if (own.length !== 1 || areSheet(part.rows) || !isList(own, source)) return cutGrids(part, source);
    if (pieces.length === 1 || part.sizes.length > 0 || own[0].bracket || !isHeading(own[0]))
      return [{ ...part, rows: own }];
    fail(
      own[0],
      "the numbers count up, so they may be a header or a board; put # before a header",
      AMBIGUOUS,
    );
  });
  const [{ sizes }, ...later] = parts;
  const isCounted = numberIn(sizes[0]) === parts.length && later.every((part) => part.sizes.length === 0);
  const count = isCounted || sizes.length > 1 ? sizes.shift() : undefined;
  if (count && numberIn(count) !== parts.length)
    fail(count, `this announces ${count.text.trim().slice(0, 20)} boards, but ${parts.length} follow`);
  const boards = parts.map(({ sizes: [size, extra], rows, cells }, i) => {
    if (extra) fail(extra, `${show(extra.text.trim())} is neither a board nor its size`);
    const n = size ? checkSize(source.n, size, Math.max(parseInt(size.text), 0)) : source.n;
    return readPart({ ...source, n, below: parts[i + 1]?.rows[0] ?? marks[0] ?? source.below }, rows, cells);
  });
  checkEnd(parts, marks);
  use(marks, false);
  return boards;
}
