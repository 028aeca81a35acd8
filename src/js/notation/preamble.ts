// Finds where the board starts: below any title, and after any label or `n=…` setting.

import { show } from "../checks.js";
import { isFen } from "./fen.js";
import { isLetting } from "./letting.js";
import { splitLines } from "./lines.js";
import { fail, isSpacer, MAX_N, type Line, type Settings, type Source } from "./source.js";

/** What may stand before a board on its own line, as in "Solution 2: …" or "const board = …". */
const LABEL = /^[\w ]{0,40}?(?:queens|solution|board|grid|position|columns|cols|fen|output)[ #\d]{0,9}[:=]/i;
const SETTING = /^\s*(n|base) ?[=:] ?(\d+)(?![^\s,;:])[ ,;:]*/i;
/** A # in a cell of its own is a blocked square. */
const COMMENT = /^\s*(?:#(?![,;\t])|[$%]|\/\/)/;
const UNDERLINE = /^\s*[-=*~_]{3,}\s*$/;

/** A row with a stray word or a spreadsheet's error in it must be reported, not skipped as a title. */
function isDamagedRow(text: string): boolean {
  const cells = text.split(/[,;\t|]/).map((cell) => cell.replace(/"/g, "").trim());
  return (
    cells.some((cell) => /^(?:[q♕♛]|nan|inf|#[a-z/0]+[!?])$/i.test(cell)) ||
    cells.filter((cell) => /^[.#01]$/.test(cell)).length > 2
  );
}

/** Whether the text has a word that no notation uses, or is a date or a size such as "8 x 8". */
function isProse(text: string, { symbols }: Settings): boolean {
  if (/^\s*\{/.test(text) || isLetting(text) || isFen(text) || isDamagedRow(text)) return false;
  if (/^\s*(?:\d{4}-\d\d-\d\d|(?:[2-9]|[1-6]\d) ?[x×] ?[1-9]\d?\s*$)/.test(text)) return true;
  const rest = text.replace(/\b(?:q?[ab]?[a-z]\d+|and|null|none|true|false)\b/gi, "");
  const words = rest.match(/\p{L}{2,}/gu) ?? [];
  return words.some((word) => [...word].some((letter) => !/[qxo]/i.test(letter) && !symbols.has(letter)));
}

/** Moves the settings at the start of a line into `settings`, and returns the rest of the line. */
function takeSettings(line: Line, settings: Settings): Line {
  let { text } = line;
  const found: RegExpExecArray[] = [];
  for (let match; found.length < 2 && (match = SETTING.exec(text)); text = text.slice(match[0].length)) {
    found.push(match);
  }
  if (found.length === 0 || isProse(text.replace(LABEL, ""), settings)) return line;
  for (const [, name = "", digits] of found) {
    const [key, max] = /n/i.test(name) ? (["n", MAX_N] as const) : (["base", 1] as const);
    const value = Number(digits);
    if (value > max) fail(line, `${key} must be from 0 to ${max}, got ${value}`);
    if ((settings[key] ?? value) !== value)
      fail(line, `${key} is ${value} here, but is given as ${settings[key]}`);
    settings[key] = value;
  }
  return { ...line, text: text.trim() };
}

/** The board, or its first line, where it shares a line with a label and so was taken for a title. */
function takeLabelled(title: Line[], below: Line[], settings: Settings): Line[] {
  const [line, second] = title.flatMap((line) => {
    const text = line.text.trim().replace(LABEL, "");
    const isBoard = !isProse(text, settings) && !/^\s*\d{0,2}$/.test(text); // "Queens: 8" is a title.
    return isBoard ? [{ ...line, text }] : [];
  });
  if (!line || line.number !== title.at(-1)?.number) {
    if (second && below.length === 0) fail(second, "a second board starts here; give one at a time");
    return [];
  }
  const isUnclosed = line.text.split(/[[{]/).length > line.text.split(/[\]}]/).length;
  if (below.length > 0 && !isUnclosed) return [];
  title.pop();
  return [line];
}

export function findBoard(text: string, options: Settings): Source {
  const settings = { ...options };
  const all = splitLines(text);
  const title: Line[] = [];
  let lines: Line[] = [];
  let hasSettings = false;
  let started = false;
  for (const whole of all) {
    const line: Line = started ? whole : takeSettings(whole, settings);
    hasSettings ||= line !== whole;
    if (line.text === "" || (COMMENT.test(line.text) && isProse(line.text, settings))) continue;
    if (!started && isProse(line.text, settings)) {
      title.push(line);
      lines = []; // Only spacers and underlines came before.
    } else {
      started ||= !isSpacer(line) && !UNDERLINE.test(line.text);
      lines.push(line);
    }
  }
  lines = [...takeLabelled(title, started ? lines : [], settings), ...lines];

  const first = lines[0] ?? title.at(-1) ?? all[0] ?? { number: 1, text: "" };
  if (lines.length === 0 && title.length > 0) {
    fail(
      first,
      `${show(first.text.trim())} is not a board: expected a grid, a column list, algebraic squares, FEN or JSON`,
    );
  }
  if (lines.length === 0 && !(hasSettings && settings.n !== undefined))
    fail(first, "the text is empty: it holds no board");
  return { ...settings, title, lines, first };
}

/** Without the rules under a title, which only a grid can take for rows. */
export function withoutUnderlines(source: Source): Source {
  const start = source.lines.findIndex((line) => !isSpacer(line) && !UNDERLINE.test(line.text));
  const lines = source.lines.filter((line, i) => i >= start || isSpacer(line));
  return { ...source, lines, first: source.lines[start] ?? source.first };
}
