// Estimates the count of the board shown: roughly at once, then better while the processor is free.
// Nothing else writes to output#estimate.

import { type Estimate, estimateCount, type EstimateProgress } from "nqueens-wasm";
import { describeBoard, type FullBoard, isEmpty } from "../board/model.js";
import { occupy, whenIdle } from "../ui/activity.js";
import { announce } from "../ui/announce.js";
import { element, setText } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { formatEstimate } from "../ui/format.js";
import { Task } from "../ui/task.js";
import { improves, recordEstimate } from "./measurements.js";
import { afterDrawing } from "./pace.js";

/** The name of its activity. */
export const ESTIMATING = "the estimate";
export const ROUGH_SECONDS = 0.3;
const SHARPENING_SECONDS = 15;
/** Digits that change faster cannot be read. */
const REDRAW_MS = 400;

const task = new Task();

export function clearEstimate(): void {
  task.cancel();
  for (const id of ["estimate", "estimate-unit", "estimate-note"]) element(id).textContent = "";
}

/** Resolves when the first figure is shown, or never will be. */
export async function showEstimate(board: FullBoard): Promise<void> {
  const signal = task.begin();
  const unit = isEmpty(board) ? "solutions" : "completions";
  let best: Estimate | undefined;

  function note(text: string): void {
    if (!signal.aborted) setText(element("estimate-note"), text);
  }

  function offer(estimate: Estimate): void {
    if (signal.aborted || !improves(estimate, best)) return;
    if (!best)
      announce("estimate", `${describeBoard(board)}: an estimated ${formatEstimate(estimate)} ${unit}.`);
    best = estimate;
    if (isEmpty(board)) recordEstimate(board.n, estimate);
    setText(element("estimate"), formatEstimate(estimate));
    setText(element("estimate-unit"), unit);
    note("An estimate, with its standard error.");
  }

  async function run(seconds: number, signal: AbortSignal): Promise<void> {
    let drawnAt = -Infinity;
    const onProgress = ({ estimate }: EstimateProgress): void => {
      if (performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      offer(estimate);
    };
    offer(await estimateCount(board, { seconds, signal, onProgress }));
  }

  const fail = (error: unknown): void => note(`The estimate failed. ${explain(error)}`);
  note("Estimating…");
  try {
    await afterDrawing(ROUGH_SECONDS, signal);
    await occupy(ESTIMATING, () => run(ROUGH_SECONDS, signal));
  } catch (error) {
    return fail(error);
  }
  whenIdle(signal, (attempt) => run(SHARPENING_SECONDS, attempt)).then(() => {
    if (!best) note("Random trials found no solution, so there is no estimate. There may still be some.");
  }, fail);
}
