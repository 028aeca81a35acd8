// What the parts of the page share.

import type { Solution } from "nqueens-wasm";
import { boardQuery, DEFAULT_SIZE, type View } from "./board/link.js";
import { emptyBoard, type FullBoard } from "./board/model.js";
import { cancelAnnouncements } from "./ui/announce.js";
import { Observable } from "./ui/observable.js";

export interface FinishedCount {
  total: bigint;
  /** Gives the fundamental count without counting again. */
  checkpoint: string | undefined;
}

export interface Heat {
  counts: bigint[][];
  /** The ends of the colour scale: the extremes among the open squares that some solution uses. */
  least: bigint;
  most: bigint;
}

/** Change it with `showBoard`. */
export const board = new Observable(emptyBoard(DEFAULT_SIZE));
export const view = new Observable<View>("solutions");
export const fundamental = new Observable(false);

// Results for the board shown, null until they are known.
export const finishedCount = new Observable<FinishedCount | null>(null);
export const shownSolution = new Observable<Solution | null>(null);
export const heat = new Observable<Heat | null>(null);

/** The board being counted, if any. */
export const counting = new Observable<FullBoard | null>(null);

export function showBoard(next: FullBoard): void {
  if (boardQuery(next) === boardQuery(board.get())) return;
  // The results go first, so that no watcher sees one beside the wrong board.
  finishedCount.set(null);
  shownSolution.set(null);
  heat.set(null);
  cancelAnnouncements();
  board.set(next);
}
