// Gathers rows into blocks of one shape, and leaves out those that are a log. A block's shape picks its reader, and
// no other is tried, so a typo cannot turn a board into another notation.

import { startsWithSquare } from "./algebraic.js";
import { isFen } from "./fen.js";
import { isHeading } from "./grid-layout.js";
import { hasColon, isPlain, namesBoard, namesOne } from "./labels.js";
import { columnsOf, isWholeList, isWrapped, splitEntries } from "./list.js";
import { isFiller, isPermutation, isSpacer, numberIn } from "./source.js";
import type { Block, Label, Line, Row, Settings } from "./source.js";
import { areWhole, labelOf, listed, pairsOf } from "./squares.js";
import type { Item } from "./syntax.js";

type Shape = "fen" | "squares" | "pairs" | "table";

/** A block with no shape holds only fillers and bare numbers, or nothing. */
export type ShapedBlock = Block & { type: "block"; shape?: Shape };
export type Statement = ShapedBlock | Extract<Item, { type: "setting" | "object" }>;

/** Fillers, and one or two bare numbers, take the shape of the rows beside them. */
function shapeOf(row: Row): Shape | undefined {
  const pairs = pairsOf(row.text);
  if (pairs)
    return pairs.length > 1 || row.bracket === "(" || (row.bracket && /[2-9]/.test(row.text))
      ? "pairs"
      : undefined;
  if (isFen(row.text)) return "fen";
  if (startsWithSquare(row.text)) return "squares";
  return isFiller(row) || (numberIn(row) !== undefined && row.text.trim().length < 4) ? undefined : "table";
}

/** Whether the row goes on with the block, which then takes it. */
function extend(block: ShapedBlock, row: Row): boolean {
  const last = block.rows[block.rows.length - 1];
  // R numbers each line of a long vector by its first entry.
  const count = last.index?.value === "1" && row.index ? splitEntries(last.text.trim()).length : 0;
  if (count > 1 && row.index?.value === String(count + 1) && row.index.text.includes("[")) {
    last.text += ` ${row.text}`;
    last.tokens.push(row.index, ...row.tokens);
    return true;
  }
  const isGridRow = block.shape === "table" && last.text.length === row.text.length && /^\w+$/.test(row.text);
  const shape = isGridRow ? "table" : shapeOf(row); // Q100 is a square too.
  const isAlike = namesOne(row) && namesOne(block.first) && row.label.sense === block.first.label.sense;
  if (/[^\s.,;|&"']/.test(row.label.text) && !(isAlike && shape !== "table")) return false;
  if (shape && block.shape && (shape !== block.shape || shape === "fen")) return false;
  block.shape ??= shape;
  block.rows.push(row);
  return true;
}

/** A list's rows are one block, unless each is a board: a FEN, or squares in brackets of their own. */
function blocksOfList(first: Row, rows: Row[]): Row[][] {
  const areBoards =
    rows.length > 1 && rows.every((row) => isFen(row.text) || (row.bracket && listed([row], 0).length > 1));
  const labelled = rows.map((row, i) => (i === 0 || areBoards ? { ...row, label: first.label } : row));
  return areBoards ? labelled.map((row) => [row]) : [labelled];
}

export function gather(items: Item[], above: Label[]): Statement[] {
  const statements: Statement[] = [];
  let headings = above;
  let open: ShapedBlock | undefined;
  let margin: Line | undefined;
  const add = (rows: Row[], first: Row, isListed: boolean): ShapedBlock => {
    const shape = rows
      .map(shapeOf)
      .find((shape, _, all) => shape === "table" || (shape && !all.includes("table")));
    const block: ShapedBlock = { type: "block", rows, first, headings, isListed, shape, margin };
    statements.push(block);
    [headings, margin] = [[], undefined];
    return block;
  };
  for (const item of items) {
    if (item.type === "row" && open && extend(open, item.row)) continue;
    // An underline or a gap does not part a heading from what follows it.
    if (open?.rows.every(isFiller) && open.first.label.words.length === 0) {
      const { rows, first } = open;
      const isMargin =
        item.type === "words" &&
        rows.length > 2 &&
        rows.every(isSpacer) &&
        splitEntries(first.text).length !== rows.length;
      if (isMargin) margin = statements.pop() && first;
      if (isMargin || rows.length < 3) headings = [...open.headings];
    }
    if (open && item.type === "words") open.below = item.label;
    open = item.type === "row" ? add([item.row], item.row, false) : undefined;
    if (item.type === "words") headings.push(item.label);
    else if (item.type === "list")
      for (const rows of blocksOfList(item.row, item.rows)) add(rows, rows[0] ?? item.row, true);
    else if (item.type !== "row") statements.push(item);
  }
  return statements;
}

function isAmongWords(row: Row): boolean {
  const { label, remark } = row;
  const isNamed = namesBoard(label) && !namesOne(row);
  return label.words.length + (remark?.words.length ?? 0) > 0 && !isNamed;
}

/** Whether a number is too large for a list of this length. */
function isNoList({ text }: Row): boolean {
  const entries = splitEntries(text.trim());
  return entries.length > 2 && !pairsOf(text) && entries.some((entry) => Number(entry) > entries.length);
}

/** The rows at the top of a block that could be a log's: numbers or squares among words, and no whole board. */
function logRows(block: ShapedBlock, settings: Settings): Row[] {
  const { rows, first, shape, headings } = block;
  const { sense } = labelOf(block);
  if (shape === "fen" || sense === "blocked" || sense === "diags" || first.remark?.sense === "blocked")
    return [];
  const data = rows.filter((row) => !isFiller(row));
  if (!isAmongWords(first)) {
    const isTable =
      data.length > 1 &&
      data.every((row) => isNoList(row) || (!settings.pairs && pairsOf(row.text) && !areWhole(data)));
    return isTable && !sense && headings.some((heading) => !isPlain(heading)) ? rows : [];
  }
  if (shape !== "table")
    return areWhole(data)
      ? []
      : rows.filter((row) => row.line === first.line || isAmongWords(row) || block.isListed);
  const isBoard = isWholeList(first) && (first.bracket || hasColon(first.label) || !isHeading(first));
  const goesOn =
    isWrapped(data) ||
    (data.length > 1 && (columnsOf(first).length === data.length || isPermutation(data.flatMap(columnsOf))));
  return isBoard || goesOn || block.isListed || /[^-\d\s,;:./]/.test(first.text) || !/\d/.test(first.text)
    ? []
    : [first];
}

/** A whole grid or list is all that its board needs, so a log above it is left to be reported. */
export function withoutLog(statements: Statement[], settings: Settings): Statement[] {
  const logs = statements.map((block) => (block.type === "block" ? logRows(block, settings) : []));
  const hasBoard = (block: Statement, i: number): boolean =>
    block.type === "object" ||
    (block.type === "block" && block.rows.slice(logs[i].length).some((row, j) => j > 2 || shapeOf(row)));
  const last = statements.findLastIndex(
    (block, i) =>
      block.type === "block" &&
      (block.shape ? /table|fen/.test(block.shape) : !block.rows.some(({ text }) => pairsOf(text))) &&
      hasBoard(block, i),
  );
  const final = statements[last] as ShapedBlock | undefined;
  const isFinalProse = final && logs[last].length === 0 && isAmongWords(final.first);
  const hasAny = statements.some(hasBoard);
  return statements.flatMap((block, i) => {
    const log = new Set(logs[i]);
    if (block.type !== "block" || log.size === 0) return block;
    // Where the words give one board after another, a short list is one of them.
    const isShortBoard = isFinalProse && block.shape === "table" && isPermutation(columnsOf(block.first));
    if (!((i <= last && !isShortBoard) || (hasAny && logs[i].every(isNoList)))) return block;
    const rows = block.rows.filter((row) => !log.has(row));
    return rows.length > 0 ? { ...block, rows, first: rows[0], shape: rows.map(shapeOf).find(Boolean) } : [];
  });
}
