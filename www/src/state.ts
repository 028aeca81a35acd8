// The state that the sections of the page share.

import type { Solution, Square } from "nqueens-wasm";
import { boardQuery, DEFAULT_SIZE, type Link, type PartName, type View } from "./board/link.js";
import { emptyBoard, type FullBoard, type Mark } from "./board/model.js";
import { cancelAnnouncements } from "./ui/announce.js";
import { Observable, together } from "./ui/observable.js";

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

// The fields of a link. Change them with `navigate`, or with `show` to leave the history alone.
export const board = new Observable(emptyBoard(DEFAULT_SIZE));
export const view = new Observable<View>("solutions");
export const fundamental = new Observable(false);
export const solution = new Observable(1);
export const random = new Observable<number | null>(null);
export const moves = new Observable<readonly Square[]>([]);
export const part = new Observable<PartName | null>(null);

// Results for the board shown, null until they are known.
/** The count of the whole board, never of a part. */
export const finishedCount = new Observable<FinishedCount | null>(null);
/** Any one solution, as the solver found it. */
export const anySolution = new Observable<Solution | "none" | null>(null);
export const shownSolution = new Observable<Solution | null>(null);
export const heat = new Observable<Heat | null>(null);
/** The square that a puzzle's hint points at. */
export const hinted = new Observable<Square | null>(null);

/** What a click on the board puts there. */
export const tool = new Observable<Mark>("queens");

/** The name of the count that this tab is running, if any. */
export const counting = new Observable<string | null>(null);

export function currentLink(): Link {
  return {
    board: board.get(),
    view: view.get(),
    fundamental: fundamental.get(),
    solution: solution.get(),
    random: random.get(),
    moves: moves.get(),
    part: part.get(),
  };
}

/** The board, with the queens that a puzzle's player has added. */
export function position(): FullBoard {
  return { ...board.get(), queens: [...board.get().queens, ...moves.get()] };
}

/** Applies a change all at once, so that no watcher sees half of it, or a result beside the wrong board. */
export function show(change: Partial<Link>): void {
  const next = { ...currentLink(), ...change };
  together(() => {
    if (boardQuery(next.board) !== boardQuery(board.get())) {
      board.set(next.board);
      for (const result of [finishedCount, anySolution, shownSolution, heat]) result.set(null);
      cancelAnnouncements();
    }
    if (JSON.stringify(next.part) !== JSON.stringify(part.get())) part.set(next.part);
    view.set(next.view);
    fundamental.set(next.fundamental);
    solution.set(next.solution);
    random.set(next.random);
    moves.set(next.moves);
    hinted.set(null);
  });
}
