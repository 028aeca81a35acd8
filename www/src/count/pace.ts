// Predicts how long a count will take on this device.

import { estimateSeconds } from "nqueens-wasm";
import type { FullBoard } from "../board/model.js";
import { sleep } from "../ui/task.js";

export type Method = "backtrack" | "join";

/** Work expected to take longer than this waits for a click. */
export const PATIENCE_SECONDS = 10;
/** Shorter counts are mostly the starting of workers, and say little about the device. */
const TELLING_SECONDS = 0.5;
const INSTANT_SECONDS = 0.02;
const SETTLE_MS = 100;
const MAX_DRAWING_MS = 500;

/**
 * Seconds here for each second of the library's one-thread estimate. The first guess allows for
 * hardware threads that share a core.
 */
let pace = 1 / Math.max(1, 0.7 * (navigator.hardwareConcurrency || 1));

export function expectedSeconds(board: FullBoard, method: Method | "auto" = "auto"): number {
  return estimateSeconds(board, { method }) * pace;
}

/** What "auto" would choose, named so that the time can be credited to it. */
export function fasterMethod(board: FullBoard): Method {
  return expectedSeconds(board, "join") < expectedSeconds(board, "backtrack") ? "join" : "backtrack";
}

export function learnPace(board: FullBoard, method: Method, seconds: number): void {
  const estimate = estimateSeconds(board, { method });
  if (Math.min(seconds, estimate) >= TELLING_SECONDS) pace = seconds / estimate;
}

/**
 * Waits until the page is drawn, so that drawing is not timed as counting. Heavy work waits a moment
 * longer, so that a moving slider starts no workers for the sizes that it passes.
 */
export async function settle(seconds: number, signal: AbortSignal): Promise<void> {
  const drawn = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  // A hidden tab draws nothing.
  await Promise.race([drawn, sleep(document.hidden ? 0 : MAX_DRAWING_MS)]);
  if (seconds > INSTANT_SECONDS) await sleep(SETTLE_MS);
  signal.throwIfAborted();
}
