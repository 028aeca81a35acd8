// The Board object as JSON, or as a JavaScript console prints it. Arrays are grids or column lists.

import { checkBoard } from "../checks.js";
import type { Board } from "../types.js";
import { checkSize, fail, MAX_N, type Source } from "./source.js";

function textOf({ lines }: Source): string {
  return lines.map((line) => line.text).join("\n");
}

/** Braces without a key are a C array. */
export function isJson(source: Source): boolean {
  return /^\s*\{\s*(?:\}|["']?[a-z]\w*["']?\s*:|"\w\w|"n")/i.test(textOf(source));
}

export function readJson(source: Source): Board {
  const json = textOf(source)
    .replace(/([{,]\s*)'?([a-z]+)'?(?=\s*:)/gi, '$1"$2"')
    .replace(/([\d\]]\s*),(?=\s*[\]}])/g, "$1");
  let board: Board;
  try {
    const value = JSON.parse(json) as Partial<Board>;
    // JSON.parse would keep the last of two equal keys and silently drop the other's squares.
    const repeated = ["n", "queens", "blocked"].find((key) => json.split(`"${key}"`).length > 2);
    if (repeated) throw new Error(`the key "${repeated}" appears twice`);
    if (value.n === undefined && source.n === undefined)
      throw new Error('"n" is missing; add it, or set the option n');
    board = checkBoard({ n: source.n, ...value }, MAX_N);
  } catch (error) {
    fail(source.first, (error as Error).message.replace(/\s+/g, " "), "in the JSON that starts there");
  }
  checkSize(source, board.n);
  return board;
}
