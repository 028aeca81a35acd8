// Reads tokens, in no language in particular, into rows of data with their labels:
//
//   Solution 1:                     words
//   int n = 2;                      a setting
//   int b[2][2] = {{0, 1},          a list, labelled "int b[2][2] =", of the rows "0, 1"
//                  {1, 0}};                                                   and "1, 0"

import { show } from "../checks.js";
import { isSquare, splitSquares, startsWithSquare } from "./algebraic.js";
import { isFen } from "./fen.js";
import { hasColon, isIdleKey, namesBoard, NO_LABEL, readLabel } from "./labels.js";
import { fail, isPermutation, type Label, type Row, type Settings, type Token } from "./source.js";
import { pairsOf } from "./squares.js";

export type Item =
  | { type: "row"; row: Row }
  | { type: "list"; row: Row; rows: Row[] }
  | { type: "object"; row: Row; items: Item[] }
  | { type: "words"; label: Label }
  | { type: "setting"; token: Token; isMention: boolean };

/** A pair of brackets with what it holds, or a run of data. */
interface Group {
  type: "group" | "run";
  line: number;
  /** A group's opening bracket, or a run's text. */
  value: string;
  nodes: Node[];
}

type Node = Token | Group;

const DEEPEST = 32;

function tokensOf(node: Node): Token[] {
  return "nodes" in node ? node.nodes.flatMap(tokensOf) : [node];
}

function textOf(tokens: Token[]): string {
  return tokens.map((token) => token.value).join("");
}

/** Turns the brackets of prose, as in "Solution 1)" and "(not checked", into words, and refuses any other odd one. */
function balance(tokens: Token[]): void {
  const open: number[] = [];
  let wordLine = 0;
  for (const [i, token] of tokens.entries()) {
    if (token.type === "word") wordLine = token.line;
    if (token.type === "open") open.push(i);
    if (token.type !== "close" || open.pop() !== undefined) continue;
    if (token.text !== ")" || wordLine !== token.line) fail(token, `${show(token.text)} closes nothing`);
    token.type = "word";
  }
  for (const i of open) {
    const next = tokens[i + 1];
    if (next?.type === "word" ? hasColon(next) : !/:-?$/.test(tokens[i - 1]?.text ?? ""))
      fail(
        tokens[tokens.length - 1],
        `the text ends, but the bracket of line ${tokens[i].line} is still open`,
      );
    tokens[i].type = "word";
  }
}

function nest(tokens: Token[]): Node[] {
  const stack: Node[][] = [[]];
  for (const token of tokens) {
    const { type, line, value } = token;
    const nodes = stack[stack.length - 1];
    const last = nodes.at(-1);
    if (type === "open") {
      const group: Group = { type: "group", line, value, nodes: [token] };
      nodes.push(group);
      if (stack.push(group.nodes) > DEEPEST + 1)
        fail(token, "the brackets are nested deeper than any board's");
    } else if (type === "data" && last?.type === "run") {
      last.value += value;
      last.nodes.push(token);
    } else if (type === "data") nodes.push({ type: "run", line, value, nodes: [token] });
    else if (type !== "note") nodes.push(token);
    if (type === "close") stack.pop();
  }
  return stack[0];
}

/** Whether data among words has the shape of a board or a part of one, so that a reader must see it. */
function couldBeBoard(text: string, label: Label, { symbols }: Settings): boolean {
  const isNamed = namesBoard(label);
  if (isFen(text)) return isNamed || /q|(?:\/\w+){3}/i.test(text);
  if (startsWithSquare(text))
    return isNamed || label.sense !== undefined || splitSquares(text).filter(isSquare).length > 1;
  const marks = [...text.slice(0, 4000).replace(/[\s,;|/"'`]/g, "")];
  const isDrawn =
    marks.length > 0 &&
    marks.every((mark) => /[-._01#q\xb7\u25a1\u2655\u265b]/i.test(mark) || symbols.has(mark));
  const startsString = marks.length > 1 && hasColon(label) && /^\s*["'][^"']*$/.test(text);
  if (isDrawn && startsString) return true;
  if (/^[\s"':,;]*\d+[\s"'.:,;]*$/.test(text))
    return isNamed && (marks.length > 3 || marks[0] === "0") && isPermutation(marks);
  const numbers = text.match(/\d+(?:\.\d*)?/g) ?? [];
  const isSure = isNamed || (hasColon(label) && label.sense !== undefined);
  if (numbers.length >= (isSure ? 1 : 4) && numbers.every((number) => /^\d{1,4}(?:\.0*)?$/.test(number)))
    return true;
  const hasQueen = /[q\u2655\u265b]|#\.|\.#/i.test(text) || marks.some((mark) => symbols.has(mark));
  return isDrawn && ((isNamed && (hasQueen || marks.length > 1)) || (hasQueen && marks.length > 2));
}

/** Whether a line with words is a spreadsheet's row with a stray one, which its reader must refuse. */
function isDamagedRow(text: string): boolean {
  const cells = text.split(/[,;\t|]/).map((cell) => cell.replace(/"/g, "").trim());
  const hasCells = cells.some((cell) => /^(?:[q\u2655\u265b]|inf|#[a-z/0]+[!?])$/i.test(cell));
  const isRow =
    hasCells ||
    /^\s*\d{1,3}[,;\t](?! )/.test(text) ||
    cells.filter((cell) => /^[.#01]$/.test(cell)).length > 2;
  return isRow && !/[:=]/.test(text);
}

/** The rows of a bracket that holds no other: one, unless its lines or MiniZinc's bars make a table. */
function joinRows(rows: Row[], isOutermost: boolean): Row[] {
  const text = rows.map((row) => row.text).join(" ");
  const whole = {
    ...rows[0],
    text: text.replace(/^ +|(?<! ) +$/g, ""),
    tokens: rows.flatMap((row) => row.tokens),
  };
  if (/^\|.*\|$/.test(whole.text))
    return whole.text
      .slice(1, -1)
      .split("|")
      .map((text, i) => ({ ...whole, text, bracket: "|", tokens: i ? [] : whole.tokens }));
  if (rows.length === 1) return [whole];
  const cells = rows.map((row) => row.text.match(/[^\s,;"']+/g) ?? []);
  const width = /,\s*$/.test(rows[0].text) ? rows.length : cells[0].length;
  const isTable =
    isOutermost &&
    width > 1 &&
    cells.every(({ length }) => length === width) &&
    !isPermutation(cells.flat()) &&
    !/(?:^|\s)[-.]\s/.test(text);
  const areStrings =
    rows.every((row) => isFen(row.text)) ||
    (!/[2-9]/.test(text) && /[.Q#\u265b_-]{2}|\b0[01]|(?:[.Q#] ){2}/.test(text));
  return isTable || areStrings ? rows : [whole];
}

/** Reads one level of brackets, or the text outside them all. */
class Level {
  readonly items: Item[] = [];
  /** Words that wait for something to name. */
  private words: Token[] = [];
  private index?: Token;
  /** The last row of the line being read. */
  private previous?: Row;

  constructor(
    private readonly settings: Settings,
    nodes: Node[],
    private readonly bracket?: string,
  ) {
    let start = 0;
    for (let end = 0; end <= nodes.length; end++) {
      if (end < nodes.length && nodes[end].type !== "newline") continue;
      this.readLine(nodes.slice(start, end));
      start = end + 1;
    }
  }

  private get label(): Label {
    return this.words.length > 0 ? readLabel(this.words.slice(-99)) : NO_LABEL;
  }

  private say(node: Node): void {
    for (const token of tokensOf(node)) this.words.push(token);
  }

  private newRow(line: number, text: string, tokens: Token[], bracket?: string): Row {
    this.previous = { line, text, tokens, bracket, label: this.label, index: this.index };
    [this.words, this.index] = [[], undefined];
    return this.previous;
  }

  /** Words that name nothing are a remark on the row before them, or stand alone. */
  private endWords(): void {
    if (this.words.length === 0) return;
    const label = readLabel(this.words, true);
    this.words = [];
    if (this.previous && !this.bracket && !/[:=]/.test(label.text)) this.previous.remark = label;
    else if (/[\p{L}\d]/u.test(label.text)) this.items.push({ type: "words", label });
  }

  private readLine(nodes: Node[]): void {
    const isFlat =
      !this.bracket && nodes.length > 1 && nodes.every(({ type }) => type === "word" || type === "run");
    const tokens = isFlat ? nodes.flatMap(tokensOf) : [];
    if (isFlat && isDamagedRow(textOf(tokens)))
      this.items.push({ type: "row", row: this.newRow(nodes[0].line, textOf(tokens), tokens) });
    else {
      for (const [i, node] of nodes.entries()) {
        const next = nodes[i + 1]?.value === " " && nodes[i + 2] ? nodes[i + 2] : nodes[i + 1];
        if (node.type === "run") this.readRun(node, nodes[i - 1], nodes[i + 1]);
        else if (node.type === "group") this.readGroup(node, next, next === nodes[i + 1]);
        else if (node.type === "setting") this.readSetting(node, next);
        else if (node.type === "word") this.say(node);
        else if (node.type === "index" && node.value) this.index = node;
        else if (node.type === "index") node.isUsed = true;
      }
    }
    this.endWords();
    [this.previous, this.index] = [undefined, undefined];
  }

  /** A size among words, as in "Puzzle for n = 10", is a mention. */
  private readSetting(token: Token, next?: Node): void {
    const isAmongWords = this.label.words.length > 0 || (next?.type === "word" && !hasColon(next));
    if (this.bracket) this.endWords();
    this.items.push({ type: "setting", token, isMention: isAmongWords && !this.bracket });
  }

  private readRun(run: Group, before?: Node, next?: Node): void {
    const { value, line } = run;
    const isAlone = !before && !next;
    const isPunctuation = /^[\s,;:=>"'`&@%!?|/]*(?:[-.#*][\s,;:>]*)?$/.test(value);
    if (isAlone && (this.bracket ? /^\s*$/ : /^ *$/).test(value)) return;
    const isMeasured =
      isAlone && !this.bracket && /\d\.\d*[1-9]\d*\s+\S|\s\d+\.\d+[1-9]|\d%/.test(value.trim().slice(0, 200));
    if (isMeasured) return this.say(run); // A line of a log
    if (this.words.length === 0 && next?.type !== "word") {
      const isBesideBracket = before?.type === "group" || next?.type === "group";
      const joinsTwo = this.previous && next && /^\s*(?:-|\.{2,3})\s*$/.test(value);
      if (joinsTwo) this.say(run);
      else if (isAlone || !(isBesideBracket ? isPunctuation : /^[\s,;"']*$/.test(value)))
        this.items.push({ type: "row", row: this.newRow(line, value, tokensOf(run)) });
      return;
    }
    const label = /[^\s,;"']/.test(value) ? this.label : undefined;
    if (label && !this.isIdle(label) && couldBeBoard(value, label, this.settings)) {
      if (/(?:solution|case|answer)$/i.test(label.text) && /^\W*\d/.test(value))
        fail(run, "the first number may be a column or belong to the label; put a colon after the label");
      const text = value.trim().replace(next ? /(?<![\s,;"'])[\s,;"']+$/ : /;$|(?<=\d)\.$/, "");
      this.items.push({ type: "row", row: this.newRow(line, text, tokensOf(run)) });
      return;
    }
    // A comma or a semicolon ends a key's value.
    const endsValue = (this.bracket ? /[,;][\s"']*$/ : /;\s*$/).test(value.slice(-40));
    if (label || this.words.length > 0) this.say(run);
    if (endsValue && this.words.slice(-9).some(hasColon)) this.endWords();
  }

  private isIdle(label: Label): boolean {
    return this.bracket !== undefined && hasColon(label) && isIdleKey(label.text);
  }

  /** Whether a bracket with this text alone belongs to the words around it, as in `int q[4]` or `Run (1/2)`. */
  private isAside(
    text: string,
    { value: bracket }: Group,
    next: Node | undefined,
    touchesNext: boolean,
  ): boolean {
    const { label } = this;
    const goesOn = next?.type === "group" || (next?.type === "word" && touchesNext);
    if (label.tokens.length === 0 && (this.bracket || !(this.previous || goesOn || next?.type === "word")))
      return false;
    const isSubscript = bracket === "[" && label.tokens.at(-1)?.type === "word" && !hasColon(label);
    if (/^[\d,.]*$/.test(text) && !/\d,\d/.test(text)) {
      const isList = text
        ? bracket === "[" && !isSubscript && /^[01]$/.test(text) && label.words.length > 0
        : label.sense !== undefined;
      return goesOn || !(isList || hasColon(label));
    }
    if (isSubscript && next?.value === "{") return true;
    const isData =
      /^[-\d\s,;.|]*$/.test(text) || text.includes('"') || (pairsOf(text) && !text.includes("/"));
    return !isData && !hasColon(label) && !couldBeBoard(text, label, this.settings);
  }

  private readGroup(group: Group, next: Node | undefined, touchesNext: boolean): void {
    const { line, value: bracket } = group;
    const nodes = group.nodes.slice(1, -1);
    const isName = next?.type === "word" && /^\W*=/.test(next.value);
    if (isName || (this.words.length > 0 && this.isIdle(this.label))) return this.say(group);
    if (
      nodes.length < 2 &&
      nodes.every(({ type }) => type === "run") &&
      this.isAside(nodes[0]?.value.trim() ?? "", group, next, touchesNext)
    )
      return this.say(group);

    const { items } = new Level(this.settings, nodes, bracket);
    const rows = items.flatMap((item) => (item.type === "row" ? [item.row] : []));
    const strays = items.filter((item) => item.type === "words" && !/[:=]/.test(item.label.text));
    const isEntry = this.bracket === "[" && this.words.length === 0;
    const hasData = items.some(({ type }) => type !== "words" && (type !== "setting" || bracket !== "["));
    const isDamaged = hasData
      ? (strays.length > 0 && (bracket !== "(" || rows.some((row) => !row.bracket))) ||
        rows.some((row) => row.label !== NO_LABEL && row.text.startsWith(","))
      : strays.length > 0 && isEntry;
    if (isDamaged) {
      const tokens = nodes.flatMap(tokensOf);
      this.items.push({
        type: "row",
        row: this.newRow(line, textOf(tokens).replace(/\s+/g, " "), tokens, bracket),
      });
    } else if (!hasData && items.length > 0) this.say(group);
    else this.addGroup(group, items, rows);
  }

  /** A bracket with data is an object, one row, a list of rows, or else a series of these under its label. */
  private addGroup({ line, value: bracket }: Group, items: Item[], inner: Row[]): void {
    const row = this.newRow(line, "", [], bracket);
    const isKeyed = (item: Item): boolean => !("row" in item) || hasColon(item.row.label);
    if (bracket === "{" && items.some(isKeyed)) return void this.items.push({ type: "object", row, items });

    const areRows =
      inner.length === items.length && inner.every(({ label }) => !label.sense && !hasColon(label));
    const areBare = inner.length > 0 && inner.every((row) => !row.bracket && !row.index);
    const rows = areRows && areBare ? joinRows(inner, !this.bracket) : inner;
    const [only] = rows;
    const isWrapped =
      only?.bracket === "(" ? bracket !== "[" : !only?.bracket || only.bracket === "|" || bracket === "(";
    if (areRows && rows.length === 1 && isWrapped) {
      Object.assign(row, { text: only.text, tokens: only.tokens, bracket: only.bracket ?? bracket });
      this.items.push({ type: "row", row });
    } else if (areRows) this.items.push({ type: "list", row, rows });
    else {
      for (const item of items) {
        const isOwn =
          "row" in item &&
          (item.row.label.sense || namesBoard(item.row.label)) &&
          row.label.sense !== "blocked";
        if ("row" in item && !isOwn && row.label !== NO_LABEL) item.row.label = row.label;
        this.items.push(item);
      }
    }
  }
}

export function readItems(tokens: Token[], settings: Settings): Item[] {
  balance(tokens);
  return new Level(settings, nest(tokens)).items;
}
