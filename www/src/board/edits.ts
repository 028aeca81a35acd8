// The visitor's changes to the board, which can be undone.

import type { Square } from "nqueens-wasm";
import { addEntry } from "../address.js";
import { board, show, view } from "../state.js";
import { element, onPress, setAvailable } from "../ui/dom.js";
import { watch } from "../ui/observable.js";
import { boardQuery, type Link } from "./link.js";
import { emptyBoard, type FullBoard, isEmpty } from "./model.js";

/** Another board starts at its first solution, and ends a puzzle. */
export function editBoard(next: FullBoard, also: Partial<Link> = {}, gesture?: string): void {
  if (boardQuery(next) === boardQuery(board.get())) return show(also);
  addEntry(gesture);
  const nextView = view.get() === "puzzle" ? "solutions" : view.get();
  show({ board: next, view: nextView, solution: 1, random: null, moves: [], ...also });
}

/** The empty boards that the slider passes over are not worth going back to. */
export function resize(n: number): void {
  if (n !== board.get().n) editBoard(emptyBoard(n), {}, "resize");
}

export function editMoves(moves: readonly Square[], also: Partial<Link> = {}): void {
  addEntry();
  show({ moves, ...also });
}

export function mountEdits(): void {
  onPress(element("clear"), () => editBoard(emptyBoard(board.get().n)));
  watch([board], () => setAvailable(element("clear"), !isEmpty(board.get())));
}
