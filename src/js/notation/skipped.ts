// What went into no board is reported. Where it could change a board, the text is refused.

import { show } from "../checks.js";
import { squareNamed } from "./algebraic.js";
import { isIdleKey, mentionsBlocked, wordsOf } from "./labels.js";
import { AMBIGUOUS, fail, isSolution, MAX_N, type Found, type Line, type Token } from "./source.js";

/** Unused tokens in a row on one line. `said` is their text without the comments, dates and other notes. */
export interface Stretch extends Line {
  said: string;
}

const REMARK = "put # before a title or a remark";
const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
/** A number that calls itself the size. */
const STATED_SIZE =
  /\b(\d+)[- ]?queens\b|\b(\d+) ?(?:[x\xd7]|by) ?\d+\b|\b(?:n|size|number of queens)(?: is| of)?\W{0,3}(\d+)/gi;
/** Numbers that are something else: serials, totals, measurements, and a series of four or more. */
const OTHER_NUMBERS =
  /(?:#|\b(?:solution|case|answer|puzzle|problem|test|run|step|no|queen|hole|block|total|count|solutions|time|version|out|in(?=\[))\W{0,4})\d+(?: ?\(?(?:of|\/) ?\d+)?|^\d+[.)]$|^\[\d+\]$|\b\d+(?:(?:\.\d+)+| ?(?:solutions?|m?s|seconds?)\b|(?:[-,:; ]{1,2}\d+){3,})/gi;
const PIECE = /(?<![\p{L}\d])[KRBNP]x?[a-z][1-9]\d?(?!\d)|[\u2654\u2656-\u265a\u265c-\u265f]/u;
const LINES = /\b(?:rows?|col(?:umn)?s?|ranks?|files?|diagonals?)\W{1,3}(?:\d|[a-z]\b)/i;
/** A key with its value: any in quotes, and otherwise one in lower case, as programs write them. */
const KEY =
  /(?:["'](\w+)["']|(?:^|letting |[,;({] ?)([a-z]\w*)) ?(?:[:=]|be) ?(?![^,;]*[([{][\s"]*$|\s*$|(?:none|null|-)\W*$)/g;

export function findSkipped(tokens: Token[]): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const { type, text, line, isUsed } of tokens) {
    if (isUsed || type === "newline") open = undefined;
    else {
      if (!open) stretches.push((open = { line, text: "", said: "" }));
      open.text += text;
      open.said += type === "note" ? " " : text;
    }
  }
  const trim = (text: string): string => text.replace(/^[\s,;)\]}]+|(?<![\s,;([{])[\s,;([{]+$/g, "");
  return stretches
    .filter(({ text }) => /[\p{L}\p{N}\u2654-\u265f]/u.test(text))
    .map(({ line, text, said }) => ({ line, text: trim(text), said: said.trim() }));
}

/** A number could be the size if the squares would fit such a board. A whole solution heeds only a stated size. */
function checkSize(stretch: Stretch, { board }: Found): void {
  const { n, queens, blocked } = board;
  const inDigits = (text: string): string =>
    text.replace(/\b[a-z]{3,9}\b/gi, (word) =>
      NUMBER_WORDS.includes(word.toLowerCase()) ? String(NUMBER_WORDS.indexOf(word.toLowerCase())) : word,
    );
  const stated = [...inDigits(stretch.text).matchAll(STATED_SIZE)].map((match) => match.slice(1).join(""));
  const others =
    queens.length === n && isSolution(queens)
      ? []
      : (inDigits(stretch.said).replace(OTHER_NUMBERS, "").match(/\d+/g) ?? []);
  const least = [...queens, ...blocked].reduce((most, [row, col]) => Math.max(most, n - row, col + 1), 1);
  const size = [...stated, ...others]
    .map(Number)
    .find((size) => size !== n && size >= least && size <= MAX_N);
  if (size)
    fail(
      stretch,
      `the ${size} in ${show(stretch.text)} may be the size, but the squares are read with n = ${n}`,
      { option: "n" },
    );
}

/** Refuses a piece, or a square of the board that holds nothing. */
function checkSquares(stretch: Stretch, { board }: Found, marked: () => Set<string>): void {
  const piece = PIECE.exec(stretch.said)?.[0];
  if (piece) fail(stretch, `${show(piece)} is a piece other than a queen`);
  for (const [word, name] of stretch.said.matchAll(
    /(?<![\p{L}_]|\d{2})(?:Qx?)?([a-z]{1,2}\d+)(?![\d_])/giu,
  )) {
    const [row, col] = squareNamed(name, board.n) ?? [-1, 0];
    if (row >= 0 && col < board.n && !marked().has(`${row},${col}`))
      fail(stretch, `${show(word)} may be a queen or part of a title; ${REMARK}`);
  }
}

/** Refuses what could be more squares, in numbers: a pair, a range, or whole rows. */
function checkNumbers(stretch: Stretch, { board: { n } }: Found): void {
  const [two, first, joint, second] =
    /(?<![\w.:-])(\d+)(, ?| +| ?(?:[-\u2013]|\.\.|to) ?)(\d+)(?![\w:-]|\.\d)/.exec(stretch.said) ?? [];
  const what = /^[, ]+$/.test(joint) ? "a square" : "a range, which is not read,";
  if (two && Math.max(Number(first), Number(second)) <= n)
    fail(stretch, `${show(two)} may be ${what} or part of a remark; ${REMARK}`);
  if (LINES.test(stretch.said))
    fail(stretch, `${show(stretch.said)} may speak of whole lines, which are not read; list each square`);
}

function checkKeys(stretch: Stretch): void {
  let outer = stretch.said.slice(0, 2000);
  for (let depth = 0; depth < 4; depth++) outer = outer.replace(/\{[^{}]*\}|\[[^[\]]*\]/g, "0");
  for (const [, quoted, bare] of outer.matchAll(KEY)) {
    const key = quoted ?? bare;
    if (/^(?:queens|blocked)$/.test(key))
      fail(stretch, `${show(stretch.said)} does not list squares, such as b4 or (3, 1)`);
    if (!isIdleKey(key))
      fail(stretch, `the unknown key ${show(key)} may change what the squares mean; remove it`);
  }
}

/** Refuses a statement of blocked squares that gave none, unless it says that there are none or counts them. */
function checkBlocked(stretch: Stretch, { board }: Found): void {
  const [, name, value] =
    /^\W*([\p{L} ]{3,40}?)\s*(?:[:=(]|\b(?:is|are|at|on)\b|(?=\d))\s*(.*)/u.exec(stretch.said) ?? [];
  const isStated =
    name &&
    mentionsBlocked(wordsOf(name)[0] ?? "") &&
    /^(?:block(?:s|ed|\()|\w+s\b|forbidden)/i.test(stretch.said.replace(/^\W+/, ""));
  const isCount =
    parseInt(value) === board.blocked.length && /^\d+\W*$/.test(value) && !LINES.test(stretch.said);
  const isSaid =
    /\b(?:is|are) (?:all )?blocked\W*$/i.test(stretch.said) &&
    !/^\W*\S (?:is|are)|\bno\b/i.test(stretch.said);
  if (isSaid || (isStated && !isCount && !/^(?:none|null|\w*\(\)|\W*)\W*$/i.test(value)))
    fail(stretch, `${show(stretch.said)} does not list squares, such as b4 or (3, 1)`);
}

/** Refuses a list's name that speaks of rows, or of an entry for each column. */
function checkNotTransposed(stretch: Stretch, found: Found): void {
  const words = wordsOf(
    stretch.said.replace(/\d+ rows|row.by.row|(?:by|per|each|every|in).rows?/gi, ""),
  ).join(" ");
  const namesRows = /\b(?:rows?|ranks?)\b/.test(words) && !/^col\w* .*\brows?\b/.test(words);
  if (
    namesRows ||
    /\b(?:by|per|each|every) (?:col|column|file)\b|\btranspos|\bcolumn ?(?:wise|major)/.test(words)
  ) {
    const cause = `after ${show(stretch.text)}, the list may give each column's row`;
    fail(found, `${cause}; if it gives each row's column, name it "columns"`, AMBIGUOUS);
  }
}

/** Checks each board against all that was skipped between the boards before and after it. */
export function checkSkipped(stretches: Stretch[], boards: Found[]): void {
  let from = 0;
  for (const [i, found] of boards.entries()) {
    const { board, line, notation } = found;
    const isDrawn = /grid|list|fen/.test(notation);
    const isWhole = board.queens.length === board.n && isSolution(board.queens);
    let squares: Set<string> | undefined;
    const marked = (): Set<string> => (squares ??= new Set([...board.queens, ...board.blocked].map(String)));
    const end = boards[i + 1]?.line ?? Infinity;
    while (from < stretches.length && stretches[from].line <= (boards[i - 1]?.line ?? 0)) from++;
    for (let at = from; at < stretches.length && stretches[at].line < Math.max(end, line + 1); at++) {
      const stretch = stretches[at];
      const isAbove = stretch.line < line;
      const isName =
        stretch.line === line ||
        (isAbove && (stretches[at + 1]?.line ?? Infinity) > line && line - stretch.line < 3);
      if (/list|map/.test(notation) && isName) checkNotTransposed(stretch, found);
      if (!isDrawn || (!isAbove && end === Infinity)) checkSquares(stretch, found, marked);
      checkBlocked(stretch, found);
      if (!isDrawn && (!isWhole || found.isObject)) checkKeys(stretch);
      if (found.isUnsized) checkSize(stretch, found);
      if (!isDrawn && !isWhole && !found.isObject) checkNumbers(stretch, found);
    }
  }
}
