// CSPLib's parameter files. Problem 080 counts `blocks` from 1, and problem 079 counts `init` from 0.

import { show } from "../checks.js";
import type { Board, Square } from "../types.js";
import { checkSize, fail, type Line, type Source } from "./source.js";

/** A cursor over the file's words and punctuation, without its `$` comments. */
class Tokens {
  private readonly tokens: Line[];
  private at = 0;
  /** The line of the token last taken. */
  line: Line;

  constructor({ lines, first }: Source) {
    this.tokens = lines.flatMap(({ number, text }) =>
      (text.replace(/\$.*/, "").match(/-?\w+|\S/g) ?? []).map((text) => ({ number, text })),
    );
    this.line = first;
  }

  peek(): string | undefined {
    return this.tokens[this.at]?.text;
  }

  take(pattern: RegExp, expected: string): string {
    this.line = this.tokens[this.at++] ?? fail(this.line, `the text ends where ${expected} should follow`);
    if (!pattern.test(this.line.text)) fail(this.line, `expected ${expected}, got ${show(this.line.text)}`);
    return this.line.text;
  }

  number(): number {
    return Number(this.take(/^\d+$/, "a whole number"));
  }
}

interface Pair {
  line: Line;
  row: number;
  col: number;
}

function readPairs(tokens: Tokens): Pair[] {
  const pairs: Pair[] = [];
  tokens.take(/\[/, '"["');
  while (tokens.peek() !== "]") {
    tokens.take(/\[/, '"[" or "]"');
    const row = tokens.number();
    tokens.take(/,/, '","');
    pairs.push({ row, col: tokens.number(), line: tokens.line });
    tokens.take(/]/, '"]"');
    if (tokens.peek() !== "]") tokens.take(/,/, '"," or "]"');
  }
  tokens.take(/]/, '"]"');
  return pairs;
}

export function isLetting(text: string): boolean {
  return /^\s*letting\s+\w+\s*(?:=|be\b)/.test(text);
}

export function readLetting(source: Source): Board {
  const tokens = new Tokens(source);
  const values = new Map<string, Pair[]>();
  let size = source.n;
  while (tokens.peek() !== undefined) {
    tokens.take(/^letting$/, '"letting"');
    const name = tokens.take(/^(?:n|blocks|init)$/, '"n", "blocks" or "init"');
    if (values.has(name)) fail(tokens.line, `${name} is set twice`);
    tokens.take(/^(?:=|be)$/, '"=" or "be"');
    if (name === "n") size = checkSize(source, tokens.number(), tokens.line);
    values.set(name, name === "n" ? [] : readPairs(tokens));
  }
  const n = size ?? fail(source.first, '"letting n" is missing; add it, or set the option n');
  const squares = (name: string, base: number): Square[] =>
    (values.get(name) ?? []).map(({ line, row, col }) => {
      if (Math.min(row, col) < base || Math.max(row, col) >= n + base) {
        fail(line, `[${row}, ${col}] is off the board: ${name} counts from ${base} to ${n - 1 + base}`);
      }
      return [row - base, col - base];
    });
  return { n, queens: squares("init", 0), blocked: squares("blocks", 1) };
}
