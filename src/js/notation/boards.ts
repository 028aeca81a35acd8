// Puts boards together from their parts: settings, a drawing, and blocks of squares under their headings.

import { checkBoard, show } from "../checks.js";
import { startsWithSquare } from "./algebraic.js";
import { gather, withoutLog, type ShapedBlock } from "./blocks.js";
import { splitCases } from "./cases.js";
import { readFen } from "./fen.js";
import { hasColon, isExact, isFact, keyOf, namesOne } from "./labels.js";
import { areSheet } from "./list.js";
import { agreed, fail, isFiller, isSolution, MAX_N, numberIn, use, WHAT_IS_READ } from "./source.js";
import type { Block, Found, Label, Row, Settings, Token } from "./source.js";
import { areWhole, isMap, labelOf, listed, pairsOf, readSquares, type Squares } from "./squares.js";
import type { Item } from "./syntax.js";
import { readTable } from "./table.js";

/** A number that the text gives: n, base, numdiags, num (ASP's domain), or size (n, mentioned in passing). */
interface Given {
  value: number;
  line: number;
  tokens: Token[];
}

/** Whether a title such as "Case 2" stands above the block. */
function hasSerialTitle({ headings, first }: Block): boolean {
  return [...headings, first.label].some(({ text }) =>
    /\b(?:case|board|puzzle|solution|answer)\W{0,3}\d|^#\d/i.test(text),
  );
}

function kindOf(block: Block): string {
  return labelOf(block).sense ?? block.first.remark?.sense ?? "queens";
}

/** Reads the whole text, or an object in it, whose keys speak of its own board alone. */
class Scope {
  private readonly boards: Found[] = [];
  private readonly given = new Map<string, Given>();
  /** Settings on lines of their own hold for later boards too. */
  private readonly lasting = new Map<string, Given>();
  /** The board being read. A part that cannot be more of it ends it, and starts the next. */
  private drawn?: Found;
  private squares: Squares[] = [];
  /** Rows that are a board only if nothing else is: a lone number, an empty list, a rule. */
  private spare?: Block;

  constructor(
    private readonly options: Settings,
    private readonly isObject = false,
  ) {}

  private get(name: string): Given | undefined {
    return this.given.get(name) ?? this.lasting.get(name);
  }

  private get settings(): Settings {
    const settings = { ...this.options };
    for (const name of ["n", "base"] as const) {
      const given = this.get(name);
      if (given) settings[name] = agreed(settings, given, given.value, name);
    }
    return settings;
  }

  private set(name: string, given: Given): void {
    const before = this.given.get(name);
    if (name === "num") {
      use([given]);
      if (before && before.value > given.value) return;
    } else if (!this.isObject && (this.drawn || (before && this.squares.length > 0))) this.end();
    else if (before && (name === "n" || name === "base")) {
      if (given.tokens[0].text.includes("letting")) fail(given, `${name} is set twice`);
      agreed(this.settings, given, given.value, name);
      use([before]);
    }
    this.given.set(name, given);
  }

  private addObject(row: Row, items: Item[]): void {
    const keys = items.map((item) =>
      "row" in item ? keyOf(item.row.label) : item.type === "setting" ? item.token.value.split("=")[0] : "",
    );
    const repeated = ["n", "queens", "blocked"].find((key) => keys.indexOf(key) < keys.lastIndexOf(key));
    if (repeated) fail(row, `the key "${repeated}" appears twice`);
    this.end();
    const found = new Scope(this.settings, true).read(
      items,
      row.label.sense === "blocked" ? [row.label] : [],
    );
    for (const board of found) this.boards.push({ ...board, isObject: true });
  }

  /** Whether a whole solution's squares and a drawing stand together, so that they must be the same board. */
  private areTwins(squares: Block, later: Block): boolean {
    return (
      areWhole(squares.rows) && !hasSerialTitle(later) && this.given.get("n")?.line !== squares.first.line
    );
  }

  private addDrawn(block: ShapedBlock): void {
    const isApart = (squares: Block): boolean => !labelOf(squares).sense && !this.areTwins(squares, block);
    if (this.drawn || hasSerialTitle(block) || this.squares.some(isApart)) this.end();
    const source = { ...this.settings, ...block };
    const label = labelOf(block);
    if (isExact(label) && label.sense === "queens") use([label]);
    let found: Found[];
    if (block.shape === "fen") {
      const [first, stray] = block.rows.filter((row) => !isFiller(row));
      if (stray) fail(stray, `${show(stray.text.trim())} is not part of a FEN`);
      use([first]);
      found = [
        { board: checkBoard(readFen({ ...source, first }), MAX_N), line: first.line, notation: "fen" },
      ];
    } else found = readTable(source);
    const nearest = block.first.label.words.length > 0 ? block.first.label : block.headings.at(-1);
    if (nearest?.sense === "blocked" && found[0].notation === "list")
      fail(block.first, `${show(nearest.text)} names blocked squares, but a list holds only queens`);
    for (const board of found) {
      if (this.drawn) this.end();
      this.drawn = board;
    }
  }

  /** The base that a format fixes: 0 for a Board object and for CSPLib's `init` and `diags`, and 1 for its `blocks`. */
  private fixedBase({ rows, first: { label } }: Block): number | undefined {
    const key = keyOf(label);
    if (this.isObject && /^(?:queens|blocked)$/.test(key) && !isSolution(listed(rows, 0)))
      return this.get("base")?.value ?? 0;
    if (/^(?:init|diags)$/.test(key)) return this.get("base")?.value ?? 0;
    return key === "blocks" && label.words[0] === "letting" ? (this.get("base")?.value ?? 1) : undefined;
  }

  private checkLabels(block: Block): void {
    const { rows, first } = block;
    const [key, { sense }] = [keyOf(first.label), labelOf(block)];
    if (this.isObject && rows.some((row) => pairsOf(row.text) && !isMap(row)) && (key === "queen" || !sense))
      fail(first, `the object has the unknown key ${show(key)}; its squares go under "queens" or "blocked"`);
    const next = rows.find(({ line }) => line > first.line);
    if (
      next?.label.words.length === 0 &&
      hasColon(first.label) &&
      !first.bracket &&
      !block.isListed &&
      /[a-z]\d+\s*$/i.test(first.text)
    )
      fail(
        first,
        `${show(first.text)} may be a queen or blocked like the squares below it, or unlike them; give each line a heading`,
      );
    const before = this.squares.at(-1);
    const isBetween =
      before?.first.line === first.line &&
      before.first.label.words.length === 0 &&
      sense === "blocked" &&
      !hasColon(first.label);
    const isAfterBlocked =
      before && kindOf(before) === "blocked" && !sense && !first.remark?.sense && !hasSerialTitle(block);
    if (isBetween || isAfterBlocked) first.label = { ...first.label, sense: "denied" };
  }

  private addSquares(block: Block): void {
    this.checkLabels(block);
    const { first, headings } = block;
    const kind = kindOf(block);
    const isRepeat = this.squares.slice(0, 9).some((other) => kindOf(other) === kind);
    const isOneOfMany =
      namesOne({ ...first, label: labelOf(block) }) &&
      !(isFact(first) && kind === "queens" && headings.length > 0);
    const isApart =
      this.drawn && !labelOf(block).sense && !first.remark?.sense && !this.areTwins(block, block);
    if (hasSerialTitle(block) || isApart || (isRepeat && !isOneOfMany && first.label.sense !== "denied"))
      this.end();
    else if (isRepeat && kind === "queens" && headings.length > 0)
      fail(
        headings[0],
        `${show(headings[0].text)} stands between queens, and may take one back; put # before a remark`,
      );

    const isOne =
      block.isListed || block.rows.length === 0 || (kind === "blocked" && first.label.words.length > 0);
    const cases = isOne
      ? [{ rows: block.rows }]
      : splitCases(block.rows, this.settings, this.get("n") !== undefined);
    use(block.rows);
    for (const [i, { rows, head }] of cases.entries()) {
      if (i > 0) this.end();
      if (head) this.set("n", { ...head, value: parseInt(head.text) });
      const own = rows[0] ?? first;
      this.squares.push({ ...block, rows, first: own === first ? first : { ...own, label: first.label } });
    }
  }

  /** One pair may be the list of a 2 x 2 board, and two pairs of 0 and 1 its grid. */
  private arePairs(block: Block): boolean {
    const { rows, first, isListed } = block;
    const pairs = rows.flatMap(({ text }) => pairsOf(text) ?? []);
    const { n = this.get("size")?.value ?? numberIn(first) ?? 2, pairs: option } = this.settings;
    const fits = n === 2 && pairs.length < 3 && pairs.flat().every((i) => i <= 3 - pairs.length);
    const [key, { sense }] = [keyOf(first.label), labelOf(block)];
    const isKeyed = /^(?:init|diags)$/.test(key) || (this.isObject && isListed && key === "queens");
    const isTuple =
      first.bracket === "(" && (isListed ? pairs.length === 1 : sense === "queens" || isFact(first));
    const isMeant =
      option !== undefined || isKeyed || isTuple || sense === "blocked" || (pairs.length > 1 && isMap(first));
    return pairs.length > 0 && (!fits || isMeant);
  }

  private addBlock(block: ShapedBlock): void {
    const { shape, rows, first } = block;
    const data = { ...block, rows: rows.filter((row) => !isFiller(row)) };
    const isEmptyKind =
      rows.length === 0 &&
      (/^(?:queens|init|diags)$/.test(keyOf(first.label)) || labelOf(block).sense === "blocked");
    const areAlike = rows.length > 2 && rows.every(({ text }) => text === first.text);
    const numbers = rows.filter(({ text }) => /\d/.test(text));
    const isSheet =
      areSheet(rows) && (rows.length > 2 || rows.some(({ text }) => !pairsOf(text))) && !this.options.pairs;
    const mayBePairs = shape === "pairs" || (!shape && !isSheet);
    if (isEmptyKind || shape === "squares" || (mayBePairs && this.arePairs(data))) this.addSquares(data);
    else if (
      shape ||
      isSheet ||
      areAlike ||
      numbers.length > 1 ||
      data.rows.some(({ text }) => pairsOf(text))
    )
      this.addDrawn(block);
    else if (numbers.length > 0 || !this.spare) this.spare = block;
  }

  private readSquares(): Found {
    const { drawn, settings } = this;
    const blocks = this.squares.map((block) => ({ ...block, base: this.fixedBase(block) }));
    const [{ first }] = blocks;
    const [domain, size, diags] = ["num", "size", "numdiags"].map((name) => this.get(name));
    const known = drawn?.board.n ?? (domain ? agreed(settings, domain, domain.value) : settings.n);
    const board = readSquares(blocks, {
      ...settings,
      n: known ?? size?.value,
      base: settings.base ?? (domain && 1),
    });
    const count = blocks.flatMap((block) => (kindOf(block) === "diags" ? block.rows : [])).length;
    if (diags && diags.value !== count) fail(diags, `numdiags is ${diags.value}, but ${count} are listed`);
    if (!drawn) {
      const isUnsized = known === undefined && (size !== undefined || startsWithSquare(first.text));
      return {
        board: checkBoard(board, MAX_N),
        line: first.line,
        notation: isMap(first) ? "map" : "squares",
        isUnsized,
      };
    }
    const shown = new Set(drawn.board.queens.map(String));
    if (board.queens.some((square) => !shown.has(String(square))))
      fail(first, `these queens are not all on the board of line ${drawn.line}`);
    return {
      ...drawn,
      board: checkBoard({ ...drawn.board, blocked: [...drawn.board.blocked, ...board.blocked] }, MAX_N),
    };
  }

  private end(): void {
    const found = this.squares.length > 0 ? this.readSquares() : this.drawn;
    if (!found) return;
    agreed(this.settings, found, found.board.n);
    this.boards.push(found);
    for (const [name, given] of this.given) {
      use([given], name !== "size" || given.value === found.board.n);
      if (given.line !== found.line && name !== "numdiags") this.lasting.set(name, given);
    }
    this.given.clear();
    [this.drawn, this.squares] = [undefined, []];
  }

  read(items: Item[], headings: Label[] = []): Found[] {
    for (const statement of withoutLog(gather(items, headings), this.options)) {
      if (statement.type === "block") this.addBlock(statement);
      else if (statement.type === "object") this.addObject(statement.row, statement.items);
      else {
        const { token, isMention } = statement;
        const [name, value] = token.value.split("=");
        this.set(name === "n" && isMention ? "size" : name, {
          value: Number(value),
          line: token.line,
          tokens: [token],
        });
      }
    }
    this.end();
    const { spare, boards, options } = this;
    const size = this.given.get("n") ?? this.given.get("num");
    if (size) agreed({ n: boards.at(-1)?.board.n ?? options.n }, size, size.value);
    if (size) use([size]);
    if (boards.length > 0) return boards;

    // With nothing else in the text, a size is the empty board.
    const n =
      size?.value ?? (spare?.first.bracket === "{" && spare.rows.length === 0 ? options.n : undefined);
    if (spare && (n === undefined || n < 2 || spare.rows.some((row) => !isFiller(row))))
      return readTable({ ...this.settings, ...spare });
    const from = size?.tokens[0].text.includes("letting") ? size.line : 0;
    const words = items.findLast((item) => item.type === "words" && item.label.line >= from);
    if (words?.type === "words" && !this.isObject)
      fail(words.label, `${show(words.label.text)} is not a board: ${WHAT_IS_READ}`);
    if (n === undefined || this.given.has("numdiags")) return [];
    return [{ board: { n, queens: [], blocked: [] }, line: size?.line ?? 1, notation: "size" }];
  }
}

export function findBoards(items: Item[], options: Settings): Found[] {
  return new Scope(options).read(items);
}
