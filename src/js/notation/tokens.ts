// Cuts a text into tokens by a table of rules. What no rule matches is data: numbers, a grid's symbols, separators.

import { show } from "../checks.js";
import { isSquare } from "./algebraic.js";
import { isExact, readLabel } from "./labels.js";
import { readLink, type Piece } from "./link.js";
import { fail, type Settings, type Token } from "./source.js";

const MOST_LINES = 250_000;
const re = String.raw;

/** Undoes what editors, terminals and string literals do to characters. */
function plain(text: string): string {
  return (
    text
      .replace(/\r\n?/g, "\n")
      .replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
      // eslint-disable-next-line no-control-regex
      .replace(/[\uFEFF\u200B]|\p{Variation_Selector}|\\(?=["'/]|$)|\x1b\[[\d;]{0,40}[mK]/gmu, "")
      .replace(/[^\S\t\n ]/g, " ")
      .replace(/\\t/g, "\t")
      .replace(/[\u2018\u2019]/g, "'")
      .replace(/[\u201C\u201D]/g, '"')
      .replace(/\u2026/g, "...")
      .replace(/[\u2502\u2503\u2551]/g, "|")
      .replace(/[\uFF01-\uFF5E]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
  );
}

/** Takes off a list's bullets. A dash may be a cell or a row without a queen, so before numbers it takes several. */
function withoutBullets(text: string): string {
  return text
    .replace(/^([ \t]*[-*] )\S.*(?:\n\1\S.*)+/gm, (lines) => {
      const items = lines.replace(/^[ \t]*[-*] /gm, "");
      const areCells = /(?<!\S)[-*](?!\S)/.test(items) || !/[2-9]|\S\S/.test(items);
      return areCells ? lines : items;
    })
    .replace(/^[ \t]*(?:\u2022 |[-*] (?=[[("']|[a-z]+\d))/gm, "");
}

/** A pattern, with no capturing group, and the tokens that a match makes. */
type Rule = [pattern: string, read: (text: string, line: number) => Piece[]];

const as =
  (type: Token["type"]) =>
  (text: string): Piece[] => [[type, text]];
const numbersIn = (text: string): string[] => text.match(/\d+/g) ?? [];

const START = re`(?<![\p{L}\d_])`;
const END = re`(?![\p{L}\d_])`;
const ROW = re`\b(?:row|r)["']?[ :=]{1,3}\d+`;
const COL = re`\b(?:col|column|c)["']?[ :=]{1,3}\d+`;
const THEN = re`[\s,:>"'-]{1,40}`;
const SERIAL = re`^[ \t]*(?:#\d+[.:)]?(?= )|\d+[.:](?=[ \t])|\d+\)|\[\d+\]:?(?=[ \t])|\(\d+\)(?=[ \t])|\$\d+ =|row ?\d+ ?[:=])`;
/** The rest of "Solution #2: " or "q = ", after the word. */
const LABEL_END = re`["'#.* \t]{0,9}\d{0,9}["'* ]{0,9}(?::=|=>|<-|->|[:=])\*{0,2}| #?\d+(?:\.| -) | - `;

/** A comment that only says "blocked" or "queens" is a heading, as in Markdown. */
function readComment(text: string, line: number): Piece[] {
  const token: Token = { type: "word", text, value: text, line, isUsed: false };
  const label = readLabel([token], true);
  return [[isExact(label) && /^(?:queens|blocked)$/.test(label.sense ?? "") ? "word" : "note", text]];
}

/** MiniZinc's array2d(1..2, 1..4, [...]), as the rows that it stands for. */
function readArray2d(text: string): Piece[] {
  const [head, entries] = text.split(/[[\]]/);
  const [from, to] = numbersIn(head).slice(-2).map(Number);
  const rows = entries.match(new RegExp(`(?:[^,]+,?){1,${Math.max(to - from + 1, 1)}}`, "g")) ?? [];
  return [
    ["open", "", "["],
    ["data", text, `|${rows.join("|").replace(/\s+/g, " ")}|`],
    ["close", ""],
  ];
}

function rulesFor({ symbols }: Settings): Rule[] {
  const given = [...symbols.keys()].map((symbol) => re`\u{${symbol.codePointAt(0)?.toString(16)}}`).join("");
  /** A letter that is no grid's symbol. */
  const letter = re`[^\P{L}qxo${given}]`;
  const word = re`${letter}\p{L}|\p{L}${letter}|(?![\0-\x7f])${letter}`;
  const hasWord = new RegExp(word, "iu");
  const sign = re`[%$](?<![${given}])(?![{]|w\[|\w+\s*[=[]|\d+ =)`;
  const symbolAsSign = re`(?:#(?![,;\t({]|const|\d+\W+\d|\d+[:=]|[a-z/0]+[!?])|--\s|<-+\s(?=[a-z]{2}\w* ))`;

  /** Letters are data if they are a square, a program's value, or a grid's symbols. */
  const readLetters = (text: string): Piece[] => {
    const name = /^[\p{L}\d_]+/u.exec(text)?.[0] ?? "";
    const isValue = isSquare(name) || /^(?:null|none|nil|nan|na|undefined|true|false)$/i.test(name);
    const isName = /^\p{L}.*[:=<]/u.test(text) && !/^Q \d/.test(text);
    return [[!isValue && (isName || hasWord.test(name)) ? "word" : "data", text]];
  };

  return [
    [re`\n|(?:\\r)?\\n(?:["'] ?\+ ?["']?)?`, as("newline")],
    // Notes: code fences, comments, PGN's tags, dates, times of day, and a string's prefix
    [
      re`^[ \t]*${"```"}\w*[ \t]*$|/\*(?:[^*]|\*(?!/)){0,2000}\*/|^[ \t]*\[(?!FEN)[a-z]\w+ "[^"\n]*"\]`,
      as("note"),
    ],
    [
      re`(?<!\S)(?://|${sign}|${symbolAsSign}(?=.{0,80}?(?:${word}|${letter}\d|\d ?x ?\d))).*|(?<=[\],;])(?://|[$%] ).*`,
      readComment,
    ],
    [
      re`(?<![\d:./-])(?:\d{4}-\d\d-\d\d(?:T[\d:.]{5,20})?|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d:\d\d(?:[.,]\d{3,9})?)(?![\d/]|[:.-]\d)`,
      as("note"),
    ],
    [re`(?<![^\s=(])[bru](?=["'][^\s,;"'])|\barray1d(?=\()|(?<=array1d\()\d+\.\.\w+,`, as("note")],
    [
      re`(?<![^\s(<"'])(?:https?://|[^\s?(<"']{0,200}\?(?=(?:[^\s?]{0,999}[&;])?(?:n|queens|blocked|fen)=))[^\s)>"']*`,
      readLink,
    ],
    // Settings: n = 8, letting n be 8, "base": 1, and ASP's num(1..8)
    [
      re`(?:(?:#?\b(?:letting|let|const|var|val|int|final|static|local|my):? +){1,4}|["'$]|(?<![\w-]))(?:n|base|size|num_?diags)["']? {0,9}(?::=|[:=]|<-|be) {0,9}\d+(?:\.0\b)?(?![\w\xd7]|\.\d| [x\xd7] \d)\.?[ ,;:]*`,
      (text) => [
        [
          "setting",
          text,
          text
            .toLowerCase()
            .replace(/^.*?\b(n|base|size|num_?diags)\b\D*(\d+).*/, "$1=$2")
            .replace("_", ""),
        ],
      ],
    ],
    [
      re`["'](?:n|base)["'] ?:[^,}\n]*`,
      (text, line) =>
        fail(
          { line },
          `${text.split(/["']/)[1]} must be an integer, got ${show(text.replace(/.*?:\s*/, ""))}`,
        ),
    ],
    [
      re`\b(?:num|row|col|column|dim|size|n)\((?:1\.\.)?\d+\)\.?`,
      (text) => [["setting", text, `num=${numbersIn(text).at(-1)}`]],
    ],
    // "row 0, column 1", in either order
    [
      re`${ROW}${THEN}${COL}|${COL}${THEN}${ROW}`,
      (text) => [
        ["open", "", "("],
        ["data", text, (/^r/i.test(text) ? numbersIn(text) : numbersIn(text).reverse()).join()],
        ["close", ""],
      ],
    ],
    [re`\barray2d\((?:\d+\.\.\d{1,4}, ?){2}\s*\[[^[\]]*\]\)`, readArray2d],
    // Cells in brackets of their own: [ ][Q][ ][ ]
    [re`^[ \t\d]*(?:\[.\] ?){2,}[ \t\d]*$`, (text) => [["data", text, text.replace(/\] ?\[|[[\]]/g, "|")]]],
    // The index of one entry, as in q[0] = 1, x_1 = 2, [0] => 1 and "1. 2", makes it a map's: "0:1".
    [
      re`(?:\b(?:[qx]|queen|row)[ _]?\d+|\b(?![rc]_)(?:[a-z]|pos|var)_\d+|(?<![\w\]$])(?!out|row)\$?\w{0,40}\[\d+\])["']? ?(?:=>?|:|->) ?(?=\d{1,4} ?(?:[,;}\])]|$|[a-z]))|${SERIAL}(?=[ \t]*\d{1,3}(?:[ ,;]*$|[}\])]))`,
      (text) => [["data", text, `${numbersIn(text).at(-1)}:`]],
    ],
    // R's column numbers, and the index of a row or a board: "1.", "[1,]", "Row 0:", or a key before a bracket
    [re`^[ \t]*\[,1\](?: +\[,\d+\])+`, (text) => [["index", text, ""]]],
    [
      re`(?:${SERIAL}|^[ \t]*\[\d+,\](?= +[^\s[]))(?![ \t]*(?:$|=>|\d+\.(?:\s|$)|\d+[,; ]+\d+:))|^[ \t]*\d+(?= +[[({])|(?<=^|[,{])[ \t]*["']?\d+["']? ?[:=]>? *(?=[[({])`,
      (text) => [["index", text, numbersIn(text)[0]]],
    ],
    [re`^[ \t]*(?:\d+[.:]|#\d+|\d+\))[ \t]*$(?=\s*\S.{3})(?!\s*\d+\.$)`, as("word")],
    // Numbers as programs spell them, and what joins two of them
    [re`\b\d(?:\.\d{1,20})?e\+0\d\b`, (text) => [["data", text, String(Number(text))]]],
    [
      re`(?<=[[({,] ?)\d{1,4}(?:[ln]|[iu](?:8|16|32|64|size))(?= ?[,)\]}])`,
      (text) => [["data", text, numbersIn(text)[0]]],
    ],
    [re`\b(?:np\.\w+|Some)\((?:\d+|True|False)\)`, (text) => [["data", text, text.split(/[()]/)[1]]]],
    [
      re`(?<=\(\d{1,4}) \. (?=\d+\) ?[()])|(?<=[\d"'],?) and (?=["']?[\p{L}\u2655\u265b]{0,3}\d)`,
      (text) => [["data", text, ","]],
    ],
    [
      re`(?<=[(,] ?\d{1,4}) to (?=\d)|(?<=[a-z]\d{1,4}) (?:to|through) (?=[a-z]\d)`,
      (text) => [["data", text, ":"]],
    ],
    // A FEN, with its trailing fields
    [
      re`(?<![\w/.])(?:[\dpnbrqk]+(?:/[\dpnbrqk]+)+/?|[1q](?= [wb]))(?: [wb](?: [-kq]+(?: (?:-|[a-h]\d)(?: \d+){0,2})?)?)?(?![\w/.]*[\w/])`,
      as("data"),
    ],
    // Words: a size such as 8 x 8, the name before a bracket, the colon after one, and any other letters
    [re`${START}(?:[2-9]|[1-9]\d+)(?:[x\xd7]| [x\xd7] )[1-9]\d*${END}`, as("word")],
    [
      re`${START}(?!(?:null|None|nil)\b)\p{L}[\p{L}\d_]{0,99}!?(?=[[({])|(?<=[)\]])[ *]{0,9}(?::=|[:=](?!>))`,
      as("word"),
    ],
    [re`(?<![\d_])[\d_]*\p{L}[\p{L}\d_]*(?:${LABEL_END})?`, readLetters],
    [re`[[({]`, as("open")],
    [re`[\])}]`, as("close")],
  ];
}

export function tokenize(written: string, settings: Settings): Token[] {
  const text = withoutBullets(plain(written));
  const rules = rulesFor(settings);
  const tokens: Token[] = [];
  let [at, line, depth] = [0, 1, 0];
  const add = ([type, text, value = text]: Piece): void => {
    if (text.includes("\0"))
      fail({ line }, "this is not plain text (it holds a NUL); save the board as UTF-8 text or CSV");
    tokens.push({ type, text, value, line, isUsed: false });
    if (type === "open" || type === "close") depth += type === "open" ? 1 : -Math.min(depth, 1);
    if (text.includes("\n")) line += text.split("\n").length - 1;
    if (line > MOST_LINES + 1) fail({ line }, `the text has more than ${MOST_LINES} lines`);
  };
  for (const match of text.matchAll(new RegExp(rules.map(([pattern]) => `(${pattern})`).join("|"), "gimu"))) {
    if (match.index > at) add(["data", text.slice(at, match.index)]);
    at = match.index + match[0].length;
    const [, read] = rules[match.indexOf(match[0], 1) - 1];
    // Within brackets, "2)" is a last entry and no serial number.
    const [, last] = (depth > 0 && /^(\s*\d+)\)\s*$/.exec(match[0])) || [];
    const pieces: Piece[] = last
      ? [
          ["data", last],
          ["close", ")"],
        ]
      : read(match[0], line);
    pieces.forEach(add);
  }
  if (at < text.length) add(["data", text.slice(at)]);
  return tokens;
}
