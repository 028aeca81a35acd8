// What went into no board is reported. Where it could change a board, the text is refused.

import { show } from "../checks.js";
import { squareNamed } from "./algebraic.js";
import { BLOCKED, IDLE_KEYS, wordsOf } from "./labels.js";
import { isSolution } from "./rows.js";
import { AMBIGUOUS, fail, MAX_N, type Found, type Line, type Token } from "./source.js";

/** Unused tokens side by side on one line. `said` is their text without the comments, dates and other notes. */
export type Stretch = Line & { said: string };

const REMARK = "put # before a title or a remark";
const NUMBER_WORDS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
/** A number that calls itself the size. */
const STATED_SIZE = /\b(\d+)(?:[- ]?queens| ?(?:[x\xd7]|by) ?\d+)\b|\b(?:n|size|queens)\W{0,3}(\d+)/gi;
/** Numbers that are something else: serials, totals, measurements, and a series of four or more. */
const SERIALS =
  /(?:#|\b(?:solution|case|answer|puzzle|problem|test|run|step|no|queen|hole|total|solutions|out)\W{0,4})\d+(?: ?\(?(?:of|\/) ?\d+)?/gi;
const FIGURES =
  /^\d+[.)]$|^\[\d+\]$|\b\d+(?:(?:\.\d+)+| ?(?:solutions?|m?s|seconds?)\b|(?:[-,:; ]{1,2}\d+){3,})/gi;
const PIECE = /(?<![\p{L}\d])(?!No)[KRBNP]x?[a-z][1-9]\d?\b|[\u2654\u2656-\u265a\u265c-\u265f]/u;
const WHOLE_LINES = /\b(?:rows?|col(?:umn)?s?|ranks?|files?|diagonals?)\W{1,3}(?:\d|[a-z]\b)/i;
const BY_ROW = /\b(?:row )?(?:by|per|each|every|in|of|for) (?:the )?rows?\b|\brow (?:to col|wise|major)/g;
const BY_COLUMN = /\b(?:transposed?|(?:by|per|each|every) (?:col|column|file)|column ?(?:wise|major))\b/;
/** A key, in quotes or in lower case as programs write it, with a value that does not lead up to the board. */
const KEY =
  /(?:["'](\w[\w -]{0,40})["']|(?:^|letting |[,;({] ?)([a-z]\w*)) ?(?:[:=]|be )(?![^,;]*[([{][\s"]*$|[\s"']*$)/g;

export function findSkipped(tokens: Token[]): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const { type, text, line, isUsed } of tokens) {
    for (const [i, part] of text.split("\n").entries()) {
      if (i > 0 || isUsed || type === "newline") open = undefined;
      if (isUsed || type === "newline") continue;
      if (!open) stretches.push((open = { line: line + i, text: "", said: "" }));
      [open.text, open.said] = [open.text + part, open.said + (type === "note" ? " " : part)];
    }
  }
  const trim = (text: string): string =>
    text.replace(/^(?:[\s,;{)\]}]|\[\])+|(?<![\s,;([{}])[\s,;([{}]+$/g, "");
  const worded = stretches.filter(({ text }) => /[\p{L}\p{N}\u2654-\u265f]/u.test(text));
  return worded.map(({ line, text, said }) => ({ line, text: trim(text), said: said.trim() }));
}

export function checkNoPiece(stretch: Stretch): void {
  const [piece] = PIECE.exec(stretch.said) ?? [];
  if (piece) fail(stretch, `${show(piece)} is a piece other than a queen`);
}

/** A number could be the size if it is `least` or more. A whole solution, and a note, heed only a stated size. */
function checkNoSize(stretch: Stretch, n: number, least: number, isWhole: boolean): void {
  const toDigits = (word: string): string =>
    NUMBER_WORDS.includes(word) ? `${NUMBER_WORDS.indexOf(word)}` : word;
  const [text, said] = [stretch.text, stretch.said].map((text) =>
    text.toLowerCase().replace(/[a-z]+/g, toDigits),
  );
  const stated = [...text.matchAll(STATED_SIZE)].map(([, before, after]) => before ?? after);
  const others = isWhole ? [] : (said.replace(SERIALS, "").replace(FIGURES, "").match(/\d+/g) ?? []);
  const size = [...stated, ...others]
    .map(Number)
    .find((size) => size !== n && size >= least && size <= MAX_N);
  const cause = `the ${size} in ${show(stretch.text)} may be the size, but the squares are read with n = ${n}`;
  if (size) fail(stretch, cause, { option: "n" });
}

/** Refuses a square of the board that holds nothing. */
function checkNoSquare(stretch: Stretch, n: number, marked: Set<number>): void {
  for (const [word, name] of stretch.said.matchAll(/(?<![\p{L}_]|\d\d)(?:Qx?)?([a-z]{1,2}\d+)(?![\d_])/giu)) {
    const [row, col] = squareNamed(name, n) ?? [-1, 0];
    if (row >= 0 && col < n && !marked.has(row * n + col))
      fail(stretch, `${show(word)} may be a queen; ${REMARK}`);
  }
}

/** Refuses what could be more squares, in numbers: a pair, a range, or whole rows. */
function checkNoNumbers(stretch: Stretch, n: number): void {
  const [two, ...numbers] =
    /(?<![\w.:-])(\d+)(?:, ?| +| ?(?:[-\u2013]|\.\.|to) ?)(\d+)(?![\w:-]|\.\d)/.exec(stretch.said) ?? [];
  if (two && numbers.every((number) => +number <= n))
    fail(stretch, `${show(two)} may be a square or a range; ${REMARK}`);
  if (WHOLE_LINES.test(stretch.said))
    fail(stretch, `${show(stretch.text)} may be a range of squares; ${REMARK}`);
}

function checkNoKey(stretch: Stretch): void {
  const said = stretch.said.replace(/\b(?:queens|blocked|holes)\W+(?:none|null|0|-)\W*$/, "");
  const keys = [...said.matchAll(KEY)].map(([, quoted, bare]) => quoted ?? bare);
  const key = keys.find((key) => !IDLE_KEYS.includes(key));
  if (key === "queens") fail(stretch, `${show(stretch.text)} does not list squares, such as b4 or (3, 1)`);
  if (key) fail(stretch, `the unknown key ${show(key)} may change what the squares mean; remove it`);
}

/** Refuses a statement of blocked squares that gave none, unless it says that there are none, or counts them. */
function checkNoneBlocked(stretch: Stretch, count: number): void {
  const [, name = "", value] =
    /^\W*(\w+(?: \w+)?)(?: ?[:=]|\(| (?:is|are|at|on)\b)\s*(.*)/.exec(stretch.said) ?? [];
  const isStated = BLOCKED.has(wordsOf(name)[0]) && /^(?:block|forbid|\w+s\b)/i.test(name);
  const isHarmless =
    /^(?:none|null|\w*\(\))?\W*$/i.test(value) || (value === `${count}` && !WHOLE_LINES.test(stretch.said));
  const isSaid = /^(?!\W*\S (?:is|are)|.*\bno\b).*\b(?:is|are) (?:all )?blocked\W*$/i.test(stretch.said);
  if (isSaid || (isStated && !isHarmless))
    fail(stretch, `${show(stretch.text)} does not list squares, such as b4 or (3, 1)`);
}

/** Refuses a list's name that speaks of rows as its values, or, even in a comment, of an entry for each column. */
function checkNotTransposed(stretch: Stretch, found: Found): void {
  const [said, text] = [stretch.said.replace(/\d+ rows|row2col/gi, ""), stretch.text].map((all) =>
    wordsOf(all).join(" "),
  );
  if (!/\b(?:row|rank)s?\b/.test(said.replace(BY_ROW, "")) && !BY_COLUMN.test(text)) return;
  const cause = `after ${show(stretch.text)}, the list may give each column's row`;
  fail(found, `${cause}; if it gives each row's column, name it "columns"`, AMBIGUOUS);
}

/** Checks a board against what was skipped around it. A drawing is all that its board needs, so less can change it. */
function checkBoardAgainst(found: Found, stretches: Stretch[], isFirst: boolean, isLast: boolean): void {
  const { n, queens, blocked } = found.board;
  const [squares, isWhole] = [[...queens, ...blocked], queens.length === n && isSolution(queens)];
  const marked = new Set(squares.map(([row, col]) => row * n + col));
  const least = squares.reduce((most, [row, col]) => Math.max(most, n - row, col + 1), 1);
  const isDrawn = /grid|list|fen/.test(found.notation);
  const name = stretches.findLast(({ line }) => line <= found.line && line > found.line - 3);
  for (const stretch of stretches) {
    if (/list|map/.test(found.notation) && stretch.line === name?.line) checkNotTransposed(stretch, found);
    if (!isDrawn || (isLast && stretch.line >= found.line)) {
      checkNoPiece(stretch);
      checkNoSquare(stretch, n, marked);
    }
    checkNoneBlocked(stretch, blocked.length);
    const isSerial = !(isFirst && isLast) && /^\W*board \d+\W*$/i.test(stretch.said);
    if (found.assumesSize && !isSerial) checkNoSize(stretch, n, least, isWhole);
    if (found.assumesBase && /\b(?:1|one)[- ](?:based|indexed)|\bfrom (?:1|one)\b/i.test(stretch.said))
      fail(stretch, `${show(stretch.text)} may set the base, but these squares count from 0; write base=1`);
    if (!isDrawn && (!isWhole || found.isObject)) checkNoKey(stretch);
    if (!isDrawn && !isWhole && !found.isObject) checkNoNumbers(stretch, n);
  }
}

/** Checks each board against all that was skipped on its line, and between the boards before and after it. */
export function checkSkipped(stretches: Stretch[], boards: Found[]): void {
  const checked = new Set<string>();
  let [from, own, to] = [0, 0, 0];
  for (const [i, found] of boards.entries()) {
    const end = Math.max(boards[i + 1]?.line ?? Infinity, found.line + 1);
    while (stretches[from]?.line <= boards[i - 1]?.line) from++;
    while (stretches[own]?.line < found.line) own++;
    while (stretches[to]?.line < end) to++;
    // A line of many boards is checked once for each notation on it.
    const key = `${found.line} ${found.notation}`;
    const around = stretches.slice(checked.has(key) ? from : Math.min(from, own), to);
    checked.add(key);
    if (around.length > 0) checkBoardAgainst(found, around, i === 0, end === Infinity);
  }
}
