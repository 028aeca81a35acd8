// Mouse, touch and keyboard on the main board.

import type { Square } from "nqueens-wasm";
import { play } from "../explore/puzzle.js";
import { board, view } from "../state.js";
import { announce } from "../ui/announce.js";
import { element } from "../ui/dom.js";
import { editBoard } from "./edits.js";
import { cellAt, squareOf } from "./grid.js";
import { type Mark, toggle } from "./model.js";

export function chosenTool(): Mark {
  return element("tool").querySelector("[value=blocked]:checked") ? "blocked" : "queens";
}

export function apply(mark: Mark, square: Square): void {
  if (view.get() === "puzzle") play(square);
  else editBoard(toggle(board.get(), mark, square));
  announce("square", `${cellAt(square)?.getAttribute("aria-label") ?? ""}.`);
}

function destination(key: string, [row, col]: Square): Square | undefined {
  const last = board.get().n - 1;
  const moves: Record<string, Square> = {
    ArrowUp: [row - 1, col],
    ArrowDown: [row + 1, col],
    ArrowLeft: [row, col - 1],
    ArrowRight: [row, col + 1],
    Home: [row, 0],
    End: [row, last],
    PageUp: [0, col],
    PageDown: [last, col],
  };
  return moves[key];
}

function onKey(event: KeyboardEvent): void {
  const square = squareOf(event.target);
  if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
  const marks: Record<string, Mark> = { enter: chosenTool(), " ": chosenTool(), q: "queens", b: "blocked" };
  const mark = marks[event.key.toLowerCase()];
  const target = destination(event.key, square);
  if (mark) apply(mark, square);
  else if (target) cellAt(target)?.focus();
  else return;
  event.preventDefault();
}

export function mountBoardInput(): void {
  const grid = element("board");
  grid.addEventListener("keydown", onKey);
  let byTouch = false;
  grid.addEventListener("pointerdown", (event) => (byTouch = event.pointerType !== "mouse"));
  grid.addEventListener("click", (event) => {
    const square = squareOf(event.target);
    // A finger cannot hover, so on a heat map its tap only reads the square.
    if (byTouch && view.get() === "heat") return;
    if (square) apply(event.shiftKey ? "blocked" : chosenTool(), square);
  });
  // The board is one stop for the Tab key, at the square last visited.
  grid.addEventListener("focusin", (event) => {
    const square = squareOf(event.target);
    if (!square) return;
    grid.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    cellAt(square)?.setAttribute("tabindex", "0");
  });
}
