// Chess squares: "b4 d5". a1 is the bottom left, and the files after z are aa, ab and so on.

import { show } from "../checks.js";
import type { Board, Square } from "../types.js";
import { fail, MAX_N, type Line, type Source } from "./source.js";

const DEFAULT_N = 8;
/** No board reaches file "qa", so a Q before a file can only be the piece. */
const SQUARE = /^[q♕♛]?([ab]?[a-z])([1-9]\d*)$/i;

function words({ text }: Line): string[] {
  return text.split(/[\s,;:.&|"'`[\](){}]+/).filter((word) => word !== "" && word !== "and");
}

export function isAlgebraic({ lines }: Source): boolean {
  const line = lines.find((line) => words(line).length > 0);
  return line !== undefined && SQUARE.test(words(line)[0] ?? "");
}

/** Squares carry no size and may span lines, so here a title could hide part of the board. */
function checkTitle(source: Source): void {
  const listed = new Set(source.lines.flatMap(words).map((word) => word.toLowerCase()));
  for (const line of source.title) {
    const square = words(line).find((word) => SQUARE.test(word) && !listed.has(word.toLowerCase()));
    if (square) fail(line, `${show(square)} may be a queen or part of a title; put # before a title`);
    const size = /\bn ?= ?(\d+)|\b(\d\d?) ?[x×] ?\2\b/i.exec(line.text);
    if (size && source.n === undefined && Number(size[1] ?? size[2]) !== DEFAULT_N) {
      fail(
        line,
        `the title says ${show(size[0])}, but squares default to n = ${DEFAULT_N}; set the option n`,
      );
    }
  }
}

export function readAlgebraic(source: Source): Board {
  const n = source.n ?? DEFAULT_N;
  const readSquare = (line: Line, word: string): Square => {
    const [, file = "", digits] = SQUARE.exec(word) ?? fail(line, `${show(word)} is not a square such as b4`);
    const col = [...file].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0) - 1;
    const rank = Number(digits);
    if (col >= n || rank > n) {
      const remedy = Math.max(col + 1, rank) <= MAX_N ? "; for a larger one, set the option n" : "";
      fail(line, `${show(word)} is off the ${n} × ${n} board${remedy}`);
    }
    return [n - rank, col];
  };
  checkTitle(source);
  return { n, queens: source.lines.flatMap((line) => words(line).map((word) => readSquare(line, word))) };
}

export function fileName(col: number): string {
  return (col < 26 ? "" : fileName(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26));
}

export function writeAlgebraic({ n, queens }: Required<Board>): string {
  const squares = [...queens]
    .sort((a, b) => a[1] - b[1] || b[0] - a[0])
    .map(([row, col]) => fileName(col) + (n - row));
  return (n === DEFAULT_N && squares.length > 0 ? squares : [`n=${n}`, ...squares]).join(" ");
}
