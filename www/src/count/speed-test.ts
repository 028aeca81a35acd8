// Learns this device's pace before a long count is promised: a phone can be many times slower than
// the first guess.

import { countAsync, describeCount } from "nqueens-wasm";
import { emptyBoard } from "../board/model.js";
import { activities, occupy } from "../ui/activity.js";
import { isPaceMeasured, learnPace, MEASURABLE_SECONDS } from "./pace.js";

/** The name of its activity, which gives way to any other. */
export const SPEED_TEST = "the speed test";
const FIRST_SIZE = 17;

/** Counts ever larger boards until one tells the pace. Resolves to whether it has just been learnt. */
export async function testSpeed(signal: AbortSignal): Promise<boolean> {
  if (isPaceMeasured() || signal.aborted || activities.get().length > 0) return false;
  const ended = new AbortController();
  signal.addEventListener("abort", () => ended.abort(), { signal: ended.signal });
  try {
    await occupy(SPEED_TEST, async () => {
      activities.onChange(() => ended.abort(), ended.signal);
      for (let n = FIRST_SIZE; !isPaceMeasured(); n++) {
        const { method, seconds } = describeCount(n);
        if (seconds < MEASURABLE_SECONDS) continue;
        const began = performance.now();
        await countAsync(n, { device: "cpu", signal: ended.signal });
        learnPace(emptyBoard(n), method, (performance.now() - began) / 1000);
      }
    });
    return true;
  } catch {
    // The first guess stands. The count itself will report anything that is wrong.
    return false;
  }
}
