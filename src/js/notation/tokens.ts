// Cuts a text into tokens by a table of rules. What no rule matches is data: numbers, a grid's symbols, separators.

import { show } from "../checks.js";
import { isSquare } from "./algebraic.js";
import { FEN_FIELDS } from "./fen.js";
import { IDLE_KEYS, isExact, readLabel } from "./labels.js";
import { bracketed, readLink, type Piece } from "./link.js";
import { fail, type Settings, type Token } from "./source.js";

const MOST_LINES = 250_000;
const re = String.raw;

/** Undoes what editors, terminals and string literals do to characters. */
function plain(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/[\uFEFF\u200B]|\p{Variation_Selector}|\\(?=["'/]|$)|(?![\t\n])\p{Cc}\[[\d;]{0,40}[mK]/gmu, "")
    .replace(/[^\S\t\n ]|[\u2026\uFF01-\uFF5E]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\\t/g, "\t")
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/[\u201C\u201D]/g, '"')
    .replace(/[\u2502\u2503\u2551]/g, "|");
}

/** Takes off a list's bullets. A dash may be a cell or a row without a queen, so before numbers it takes several. */
function withoutBullets(text: string): string {
  const strip = (lines: string): string => {
    const items = lines.replace(/^[ \t]*[-*+] /gm, "");
    return /(?<!\S)[-*+](?!\S)/.test(items) || !/[2-9]|\S\S/.test(items) ? lines : items;
  };
  const single = /^[ \t]*(?:\u2022 |[-*] (?=[[("']|[a-z]+\d))/gm;
  return text.replace(/^([ \t]*[-*+] )\S.*(?:\n\1\S.*)+/gm, strip).replace(single, "");
}

/** A pattern, which captures no group, and the tokens that a match makes. */
type Rule = [pattern: string, read: (text: string, line: number) => Piece[]];

/** The rule that any of the patterns is one token of this type, with `spell` for its value. */
function rule(type: Token["type"], patterns: string[], spell = (text: string) => text): Rule {
  return [patterns.join("|"), (text) => [[type, text, spell(text)]]];
}

const numbersIn = (text: string): string[] => text.match(/\d+/g) ?? [];

const DATE = re`\d{4}-\d\d-\d\d(?:T[\d:.]{5,20})?|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d:\d\d(?:[.,]\d{3,9})?`;
/** The pattern of a bracket with others inside it. */
const nested = (depth: number): string =>
  re`[[({](?:[^[\](){}]${depth ? `|${nested(depth - 1)}` : ""})*[\])}]`;
const NOTES = [
  re`^[ \t]*\x60{3}\w*[ \t]*$|/\*(?:[^*]|\*(?!/)){0,2000}\*/`, // A code fence, or a comment of C's
  re`^[ \t]*\[(?!FEN)[a-z]\w+ "[^"\n]*"\]`, // A tag of PGN's
  re`(?<![\d:./-])(?:${DATE})(?![\d/]|[:.-]\d)`,
  re`(?:["'](?:${IDLE_KEYS.join("|")})["'] ?:|\b(?:shape|dtype)=) *(?:${nested(4)}|"[^"\n]*"|[^\s,[\](){}]+),?`,
  re`(?<![^\s=(])[bru](?=["'][^\s,;"'])|\barray1d(?=\()|(?<=array1d\()\d+\.\.\w+,`, // The b of b'...', and 1..n
];
const LINK = re`https?://|[\w.-]{1,80}\.(?![qxo]+/)[a-z]{2,9}/|[^\s?(<"']{0,200}\?(?=(?:[^\s?]{0,999}[&;])?(?:n|queens|blocked|fen)=)`;

/** n = 8, letting n be 8, "base": 1 */
const DECLARED = re`(?:#?\b(?:letting|let|const|var|val|int|final|static|local|my):? +){1,4}|["'$]|(?<![\w-])`;
const SETTING = re`(?:${DECLARED})(?:n|base|size|num_?diags)["']? {0,9}(?::=|[:=]|<-|be) {0,9}\d+(?:\.0\b)?`;
const spellSetting = (text: string): string =>
  text.toLowerCase().replace(/^.*?\b(n|base|size|num)_?(diags)?\b\D*(\d+).*/, "$1$2=$3");

const ROW = re`\b(?:row|r)["']?[ :=]{1,3}\d+`;
const COL = re`\b(?:col|column|c)["']?[ :=]{1,3}\d+`;
const THEN = re`[\s,:>"'-]{1,40}`;

/** The number in front of a line: #1, 1., 1), [1], (1), $1 = or Row 1: */
const SERIAL = re`^[ \t]*(?:(?:#\d+[.:)]?|\d+[.:]|\[\d+\]:?|\(\d+\))(?=[ \t])|\d+\)|\$\d+ =|row ?\d+ ?[:=])`;
const INDEXES = [
  re`^[ \t]*\[,1\](?: +\[,\d+\])+`, // R's column numbers
  re`(?:${SERIAL}|^[ \t]*\[\d+,\](?= +[^\s[]))(?![ \t]*(?:$|=>|\d+\.(?:\s|$)|\d+[,; ]+\d+:))`, // Also R's [1,]
  re`^[ \t]*\d+(?= +[[({])|(?<=^|[,{])[ \t]*["']?\d+["']? ?[:=]>? *(?=[[({])`, // A key before a bracket
];
/** The index of a single entry, as in q[0] = 1, x_1 = 2, [0] => 1 and "1. 2", which makes it a map's: "0:1". */
const VARIABLE = re`\b(?:[qx]|queen|row)[ _]?\d+|\b(?:(?![rc])[a-z]{1,9}_|v|var|pos)\d+|\b[qx]\(\d+\)|(?<![\w\]$])(?!out|(?:queens?_?)?(?:row|rank))\$?\w{0,40}\[\d+\]`;
const ENTRY_INDEXES = [
  re`(?:${VARIABLE})["']? {0,9}(?:=>?|:|->) {0,9}(?=\d{1,4}(?:\.0)? ?(?:[,;}\])]|$|[a-z]))`,
  re`${SERIAL}(?=[ \t]*\d{1,3}(?:[ ,;]*$|[}\])]))`,
];
const WORDS = [
  re`^[ \t]*(?:\d+[.:)]|#\d+)[ \t]*$(?=\s*\S.{3})(?!\s*\d+\.$)`, // A serial number on a line of its own
  re`(?<![\p{L}\d_])(?:[2-9]|[1-9]\d+)(?:[x\xd7]| [x\xd7] )[1-9]\d*\b`, // 8 x 8
  re`(?<![\p{L}\d_])(?!(?:null|None|nil)\b)\p{L}[\p{L}\d_]{0,99}!?(?=[[({])`, // The name before a bracket
  re`(?<=[)\]])[ *]{0,9}(?::=|[:=](?!>))`, // The colon after one
];
/** The rest of "Solution #2: " or "q = ", after the word. */
const LABEL_END = re`["'#.* \t]{0,9}\d{0,9}["'* ]{0,9}(?::=|=>|<-|->|[:=])\*{0,2}| #?\d+(?:\.| -) | - `;

/** A comment that only says "blocked" or "queens" is a heading, as in Markdown. */
function readComment(text: string, line: number): Piece[] {
  return [[isExact(readLabel([{ type: "word", text, value: text, line }], true)) ? "word" : "note", text]];
}

function refuseSetting(text: string, line: number): never {
  fail({ line }, `${text.split(/["']/)[1]} must be an integer, got ${show(text.replace(/.*?:\s*/, ""))}`);
}

/** "row 0, column 1", in either order. */
function readNamedPair(text: string): Piece[] {
  return bracketed("(", [
    "data",
    text,
    (/^r/i.test(text) ? numbersIn(text) : numbersIn(text).reverse()).join(),
  ]);
}

/** ASP's num(1..8) sets the size and the base. Of num(1), num(2) and so on, the last is the size. */
function readDomain(text: string): Piece[] {
  const [from, to] = numbersIn(text);
  if (!to) return [["setting", text, `num=${from}`]];
  return [
    ["setting", text, `n=${to}`],
    ["setting", "", "base=1"],
  ];
}

/** MiniZinc's array2d(1..2, 1..4, [...]), as the rows that it stands for. */
function readArray2d(text: string): Piece[] {
  const [head, entries] = text.replace(/\s+/g, " ").split(/[[\]]/);
  const [from, to] = numbersIn(head).slice(-2).map(Number);
  const rows = entries.match(new RegExp(`(?:[^,]+,?){1,${Math.max(to - from + 1, 1)}}`, "g")) ?? [];
  return bracketed("[", ["data", text, `|${rows.join("|")}|`]);
}

/** The first rule that matches wins. What is a word, and so what is a comment, depends on the grid's symbols. */
function rulesFor({ symbols }: Settings): Rule[] {
  const given = [...symbols.keys()].map((symbol) => re`\u{${symbol.codePointAt(0)?.toString(16)}}`).join("");
  const letter = re`[^\P{L}qxo${given}]`;
  const word = new RegExp(re`${letter}\p{L}|\p{L}${letter}|(?![\0-\x7f])${letter}`, "iu");
  const sign = re`//|[%$](?<![${given}])(?![{]|w\[|\w+\s*[=[]|\d+ =)`;
  // These are cells too, so words must follow. They are no comment in #(1 2), #const, #1: or #REF! either.
  const weakSign = re`#(?![,;\t({]|const|(?<=\p{L} #)\d|\d+\W+\d|\d+[:=]|[a-z/0]+[!?])|--\s|<-+\s(?=[a-z]{2}\w* )`;
  const comment = re`${sign}|(?:${weakSign})(?=.{0,80}?(?:${word.source}|${letter}\d|\d ?x ?\d))`;
  const readLetters = (text: string): Piece[] => {
    const name = /^[\p{L}\d_]+/u.exec(text)?.[0] ?? "";
    const isValue = isSquare(name) || /^(?:null|none|nil|nan|na|undefined|true|false)$/i.test(name);
    return [[!isValue && (word.test(name) || /^(?!Q \d)\p{L}.*[:=<]/u.test(text)) ? "word" : "data", text]];
  };
  return [
    rule("newline", [re`\n|(?:\\r)?\\n(?:["'] ?\+ ?["']?)?`]), // Also within a string
    rule("note", NOTES),
    [re`(?<!\S)(?:${comment}).*|(?<=[\],;])(?://|[$%] ).*`, readComment],
    [re`(?<![^\s(<"'])(?:${LINK})[^\s)>"']*`, readLink],
    rule("setting", [re`${SETTING}(?![\w\xd7]|\.\d| [x\xd7] \d)\.?[ ,;:]*`], spellSetting),
    [re`["'](?:n|base)["'] ?:[^,}\n]*`, refuseSetting],
    [re`\b(?:num|row|col|column|dim|size|n)\((?:1\.\.)?\d+\)\.?`, readDomain],
    [`${ROW}${THEN}${COL}|${COL}${THEN}${ROW}`, readNamedPair],
    [re`\barray2d\((?:\d+\.\.\d{1,4}, ?){2}\s*\[[^[\]]*\]\)`, readArray2d],
    rule("data", [re`^[ \t\d]*(?:\[.\] ?){2,}[ \t\d]*$`], (text) => text.replace(/\] ?\[|[[\]]/g, "|")), // [ ][Q]
    rule("data", ENTRY_INDEXES, (text) => `${numbersIn(text).pop()}:`),
    rule("index", INDEXES, (text) => numbersIn(text)[0]),
    // Numbers as programs spell them: 1.0e+00, 2L, 1u8, np.int64(1)
    rule("data", [re`\b\d(?:\.\d{1,20})?e\+0\d\b`], (text) => String(Number(text))),
    rule(
      "data",
      [re`(?<=[[({,] ?)\d{1,4}(?:[ln]|[iu]\d+|[iu]size)(?= ?[,)\]}])`],
      (text) => numbersIn(text)[0],
    ),
    rule("data", [re`\b(?:np\.\w+|Some)\((?:\d+|True|False)\)`], (text) => text.split(/[()]/)[1]),
    // What joins two: Lisp's (0 . 1), "b4 and d5", Kotlin's (0 to 1), and "a1 to c3"
    rule("data", [re`(?<=\(\d{1,4}) \. (?=\d+\) ?[()])|(?<=[\d"'],?) and (?=\S{0,4}\d)`], () => ","),
    rule("data", [re`(?<=[(,] ?\d{1,4}) to (?=\d)|(?<=[a-z]\d{1,4}) (?:to|through) (?=[a-z]\d)`], () => ":"),
    rule("data", [re`(?<![\w/.])(?:[\dpnbrqk]+(?:/[\dpnbrqk]+)+/?|[1q](?= [wb]))${FEN_FIELDS}(?![\w/])`]),
    rule("word", WORDS),
    [re`(?<![\d_])[\d_]*\p{L}[\p{L}\d_]*(?:${LABEL_END})?`, readLetters],
    rule("open", ["[[({]"]),
    rule("close", [re`[\])}]`]),
  ];
}

export function tokenize(written: string, settings: Settings): Token[] {
  const text = withoutBullets(plain(written));
  const rules = rulesFor(settings);
  const tokens: Token[] = [];
  let [at, line, depth] = [0, 1, 0];
  const add = ([type, text, value = text]: Piece): void => {
    if (text.includes("\0"))
      fail({ line }, "this is not plain text (it holds a NUL); save it as UTF-8 or CSV");
    const last = tokens.at(-1);
    if (type === "data" && last?.type === "data")
      [last.text, last.value] = [last.text + text, last.value + value];
    else tokens.push({ type, text, value, line, isUsed: type === "index" && text.includes(",") });
    if (type === "open" || type === "close") depth = Math.max(depth + (type === "open" ? 1 : -1), 0);
    if (text.includes("\n")) line += text.split("\n").length - 1;
    if (line > MOST_LINES + 1) fail({ line }, `the text has more than ${MOST_LINES} lines`);
  };
  for (const match of text.matchAll(new RegExp(rules.map(([pattern]) => `(${pattern})`).join("|"), "gimu"))) {
    const [matched] = match;
    if (match.index > at) add(["data", text.slice(at, match.index)]);
    at = match.index + matched.length;
    // Within brackets, "2)" is a last entry and no serial number.
    const isLastEntry = depth > 0 && /^\s*\d+\)\s*$/.test(matched);
    if (isLastEntry) add(["data", numbersIn(matched)[0]]);
    if (isLastEntry) add(["close", ")"]);
    else rules[match.indexOf(matched, 1) - 1][1](matched, line).forEach(add);
  }
  if (at < text.length) add(["data", text.slice(at)]);
  return tokens;
}
