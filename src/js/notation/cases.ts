// Cuts a block of squares into boards: a judge's cases, each under its size and count, or solutions one to a line.

import { show } from "../checks.js";
import { DEFAULT_N } from "./algebraic.js";
import { fail, isSolution, numberIn, type Row, type Settings } from "./source.js";
import { areWhole, isMap, listed, pairsOf } from "./squares.js";

export interface Case {
  rows: Row[];
  /** The row above them that starts with their size. */
  head?: Row;
}

/** The cases, if the rows are "n count" and that many squares, over and over, and nothing else. */
function counted(rows: Row[]): Case[] | undefined {
  const cases: Case[] = [];
  for (let at = 0; at < rows.length;) {
    const [pair] = rows[at].bracket || isMap(rows[at]) ? [] : (pairsOf(rows[at].text) ?? []);
    const head = rows.slice(at, (at += pair ? 1 : 2));
    const [n, count] = pair ?? head.map(numberIn);
    if (n === 0 && count === 0 && at === rows.length) break;
    if (n === undefined || count === undefined || n < 3) return undefined;
    const own = rows.slice(at, (at += count));
    const numbers = listed(own, n).flat();
    if (numbers.length !== 2 * count || numbers.some((number) => number > n)) return undefined;
    cases.push({ rows: own, head: head[0] });
  }
  return cases.length > 0 ? cases : undefined;
}

function byLine(rows: Row[], n = DEFAULT_N): Case[] {
  const lines: Row[][] = [];
  for (const [i, row] of rows.entries()) {
    if (row.line !== rows[i - 1]?.line) lines.push([]);
    lines[lines.length - 1].push(row);
  }
  const isBoard = (line: Row[]): boolean =>
    isSolution(listed(line, n)) || (line[0].index !== undefined && listed(line, n).length > 1);
  return (lines.length > 1 && lines.some(isBoard) ? lines : [rows]).map((rows) => ({ rows }));
}

/** `isSized` says that the text has given n already, so that two numbers are a square. */
export function splitCases(rows: Row[], { n, base }: Settings, isSized: boolean): Case[] {
  const [head, ...rest] = rows;
  const size = numberIn(head);
  if (size === undefined && (isSized || areWhole(rows))) return byLine(rows, n);
  const announced = size === undefined || areWhole(rest) ? undefined : counted(rest);
  const cases = counted(rows) ?? (announced?.length === size ? announced : undefined);
  if (cases && (n === undefined || parseInt(cases[0].head?.text ?? "") === n)) {
    // Counted from 1, a square in the last row looks just like the size and a count.
    if (n !== undefined && size === undefined && base !== 0 && !listed(rows, 0).flat().includes(0))
      fail(
        head,
        `${show(head.text.trim())} may be a square, or the size and a count; do not give the size twice`,
      );
    return cases;
  }
  if (size === undefined) return byLine(rows, n);
  const isCount = listed(rest, 0).length === size && !areWhole(rest);
  if (isCount && n === undefined && size !== DEFAULT_N)
    fail(head, `${show(head.text.trim())} may be the size or a count`, { option: "n" });
  return isCount ? [{ rows: rest }] : byLine(rest, size).map((one) => ({ ...one, head }));
}
