// The query string of a page link, such as ?n=8&queens=b4,d5. People keep links, so every
// parameter keeps its meaning for good. docs/page.md lists them.

import type { Square } from "nqueens-wasm";
import { type FullBoard, type Mark, MAX_SIZE, squareName, squareNamed } from "./model.js";

export const DEFAULT_SIZE = 8;
export const VIEWS = ["solutions", "heat", "mine"] as const;
export type View = (typeof VIEWS)[number];

export interface Link {
  board: FullBoard;
  view: View;
  fundamental: boolean;
}

/** The same text for the same board, in whatever order its squares were marked. */
export function boardQuery(board: FullBoard): string {
  const list = (mark: Mark): string => {
    const sorted = [...board[mark]].sort((a, b) => a[1] - b[1] || b[0] - a[0]);
    return sorted.length > 0
      ? `&${mark}=${sorted.map((square) => squareName(board.n, square)).join(",")}`
      : "";
  };
  return `n=${board.n}${list("queens")}${list("blocked")}`;
}

export function formatLink({ board, view, fundamental }: Link): string {
  return `?${boardQuery(board)}${view === "solutions" ? "" : `&view=${view}`}${fundamental ? "&fundamental=1" : ""}`;
}

function quote(text: string): string {
  return `“${text.length > 20 ? `${text.slice(0, 20)}…` : text}”`;
}

/** Throws an Error that says what is wrong. Other parameters are ignored, since sites add their own. */
export function parseLink(query: string): Link {
  const parameters = new URLSearchParams(query);

  function read(name: string, fallback: string): string {
    const [value = fallback, ...others] = parameters.getAll(name);
    if (others.length > 0) throw new Error(`it gives ${name} more than once`);
    return value;
  }

  function choose<T extends string>(name: string, choices: readonly [T, ...T[]]): T {
    const value = read(name, choices[0]);
    const choice = choices.find((candidate) => candidate === value);
    if (choice === undefined) throw new Error(`${name} must be ${choices.join(" or ")}, not ${quote(value)}`);
    return choice;
  }

  const size = read("n", String(DEFAULT_SIZE));
  const n = Number(size);
  if (!/^\d+$/.test(size) || n < 1 || n > MAX_SIZE) {
    throw new Error(`n must be a whole number from 1 to ${MAX_SIZE}, not ${quote(size)}`);
  }

  function squares(mark: Mark): Square[] {
    const names = new Set(
      read(mark, "")
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    );
    return [...names].map((name) => {
      const square = squareNamed(n, name);
      if (!square) throw new Error(`${quote(name)} is not a square of the ${n} × ${n} board`);
      return square;
    });
  }

  return {
    board: { n, queens: squares("queens"), blocked: squares("blocked") },
    view: choose("view", VIEWS),
    fundamental: choose("fundamental", ["0", "1"]) === "1",
  };
}
