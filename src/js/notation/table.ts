// Cuts rows that draw boards into grids and column lists, with the sizes and end marks that judges put around them.

import { checkBoard, show } from "../checks.js";
import { drawsSolution, readGrid } from "./grid.js";
import { checkNotSideBySide, isGridLine, isHeading, splitRows, type Cells } from "./grid-layout.js";
import { areSheet, columnsOf, isList, isWholeList, isWrapped, readList, splitEntries } from "./list.js";
import { agreed, AMBIGUOUS, fail, isEndMark, isFiller, isPermutation, isRule, isSpacer } from "./source.js";
import { MAX_N, numberIn, trimBlanks, use, type Found, type Row, type Source } from "./source.js";

/** One board's rows, under the numbers on lines of their own above it. A grid has its `cells`. */
interface Part {
  sizes: Row[];
  rows: Row[];
  cells?: Cells[];
}

/** Whether a row among others is a list of its own. In order, the numbers are a grid's heading. */
function isListRow(row: Row, source: Source): boolean {
  if (!/[2-9]/.test(row.text)) return false;
  const isMarked = row.bracket !== undefined || row.index !== undefined;
  if (isWholeList(row)) return isMarked || !isHeading(row);
  const words = trimBlanks(splitEntries(row.text));
  return (
    words.length > 2 && (isMarked || source.base !== undefined) && !isHeading(row) && isList([row], source)
  );
}

/** Whether the row is "8", "8 8" or an end mark, and not a row of 0 and 1 like those beside it. */
function isMark(row: Row, neighbours: Row[]): boolean {
  const shape = ({ text }: Row): string => text.trim().replace(/[01Q#.]/g, ".");
  if (
    /^\s*(?:[01]{2,}|[01] [01])\s*$/.test(row.text) &&
    neighbours.some((other) => other && shape(other) === shape(row))
  )
    return false;
  return !row.bracket && (numberIn(row) !== undefined || isEndMark(row) || /^\s*(\d+) \1\s*$/.test(row.text));
}

/** Cuts before each size, and around each board that one line holds. */
function cut(source: Source, isSheet: boolean): Part[] {
  const { rows } = source;
  const parts: Part[] = [{ sizes: [], rows: [] }];
  let wasAlone = false;
  for (const [i, row] of rows.entries()) {
    const isAlone = isListRow(row, source) || isGridLine(row);
    const isSize =
      !isAlone && !(isSheet && (i > 0 || numberIn(row) === 1)) && isMark(row, [rows[i - 1], rows[i + 1]]);
    if (wasAlone && !isSize && isFiller(row)) continue;
    let part = parts[parts.length - 1];
    if ((isSize || isAlone || wasAlone) && part.rows.every(isFiller) && part.sizes.length === 0)
      part.rows = [];
    else if ((isSize || isAlone || wasAlone) && part.rows.length > 0)
      parts.push((part = { sizes: [], rows: [] }));
    if (!isSize || /\d/.test(row.text)) (isSize ? part.sizes : part.rows).push(row);
    wasAlone = isAlone;
  }
  return parts;
}

/** Takes square grids off the top while the next stands apart, or their size is given, or they are solutions. */
function cutGrids({ sizes, rows }: Part, source: Source): Part[] {
  const all = splitRows(rows, source);
  const isDrawn = all.some(({ cells }) => cells.includes(".") || cells.includes("0"));
  const lines =
    isDrawn && all.some(({ row }) => isSpacer(row)) ? all.filter(({ row }) => !isSpacer(row)) : all;
  const gap = (i: number): number => lines[i].row.line - lines[i - 1].row.line;
  const grids: Cells[][] = [];
  let at = 0;
  while (at < lines.length) {
    const height = source.n ?? (isDrawn ? trimBlanks(lines[at].cells) : lines[at].cells).length;
    const end = at + height;
    if (
      height < 2 ||
      end + 2 > lines.length ||
      lines.slice(end, end + height).every(({ row }) => isSpacer(row))
    )
      break;
    const isSized =
      source.n !== undefined && lines.length % height === 0 && (isDrawn || lines[at].cells.length === height);
    const areSolutions = [at, end].every((from) => drawsSolution(lines.slice(from, from + height), source));
    if (gap(end) <= gap(end - 1) && !(height > 3 && (isSized || areSolutions))) break;
    grids.push(lines.slice(at, end));
    at = end;
  }
  if (at === 0) return [{ sizes, rows, cells: lines }];
  grids.push(lines.slice(at));
  return grids.map((cells, i) => ({ sizes: i ? [] : sizes, rows: cells.map(({ row }) => row), cells }));
}

/** A number after the last board is an end mark or a count, unless it could be more of that board or the next. */
function checkEnd(parts: Part[], marks: Row[]): void {
  const last = parts[parts.length - 1];
  const words = last.cells ? [] : columnsOf(last.rows[0]);
  const next = words.length + (words.includes("0") ? 0 : 1);
  for (const [i, mark] of marks.entries()) {
    const isCount = i === 0 && parts[0].sizes.length === 0 && (last.cells || numberIn(mark) !== next);
    const isEnd = isEndMark(mark) || mark.text.trim() === "0 0";
    if (!(isEnd || isCount) || !isPermutation(words))
      fail(
        mark,
        `${show(mark.text.trim())} may be more of the board above, or the size of one that is missing`,
      );
  }
}

function readPart(whole: Source, { rows, cells }: Part): Found {
  const source = {
    ...whole,
    rows,
    first: cells?.[0]?.row ?? rows.find((row) => !isSpacer(row)) ?? whole.first,
  };

  const board = checkBoard(cells ? readGrid(source, cells) : readList(source), MAX_N);
  return { board, line: source.first.line, notation: cells ? "grid" : "list" };
}

export function readTable(source: Source): Found[] {
  const { rows, first } = source;
  const unruled = rows.filter((row) => !isRule(row));
  use(rows);
  if (isWrapped(unruled)) {
    const text = unruled.flatMap((row) => trimBlanks(splitEntries(row.text))).join(" ");
    return [readPart(source, { sizes: [], rows: [{ ...first, text }] })];
  }
  const isOne =
    rows.length === 0 || (isList(unruled, source) && (unruled.length === 1 || !unruled.some(isWholeList)));
  if (isOne) return [readPart(source, { sizes: [], rows: unruled })];

  if (!first.bracket) checkNotSideBySide(rows);
  const isSheet = areSheet(rows);
  const pieces = cut(source, isSheet);
  const marks =
    pieces.length > 1 && pieces[pieces.length - 1].rows.every(isFiller) ? (pieces.pop()?.sizes ?? []) : [];
  const parts = pieces.flatMap((part) => {
    const rows = part.rows.filter((row) => !isFiller(row));
    if (rows.length !== 1 || isSheet || !isList(rows, source)) return cutGrids(part, source);
    if (pieces.length > 1 && isHeading(rows[0]) && part.sizes.length === 0)
      fail(
        rows[0],
        "the numbers count up, so they may be a header or a board; put # before a header",
        AMBIGUOUS,
      );
    return { ...part, rows };
  });
  const [{ sizes }, ...later] = parts;
  const isCounted =
    sizes.length > 1 ||
    (numberIn(sizes[0]) === parts.length && later.every((part) => part.sizes.length === 0));
  const count = isCounted ? sizes.shift() : undefined;
  if (count && numberIn(count) !== parts.length)
    fail(count, `this announces ${count.text.trim().slice(0, 20)} boards, but ${parts.length} follow`);
  const boards = parts.map((part, i) => {
    const [size, extra] = part.sizes;
    if (extra) fail(extra, `${show(extra.text.trim())} is neither a board nor its size`);
    const n = size ? agreed(source, size, Math.max(parseInt(size.text), 0)) : source.n;
    return readPart({ ...source, n, below: parts[i + 1]?.rows[0] ?? marks[0] ?? source.below }, part);
  });
  checkEnd(parts, marks);
  use(count ? [count, ...marks] : marks, false);
  return boards;
}
