// Measures this device's pace, to correct the time promised for a long count: a phone can be many times
// slower than the first guess.

import { countAsync, describeCount, type Progress } from "nqueens-wasm";
import { emptyBoard } from "../board/model.js";
import { activities, occupy } from "../ui/activity.js";
import { forecast, isPaceMeasured, setPace } from "./pace.js";

/** The name of its activity, which gives way to any other. */
export const SPEED_TEST = "the speed test";
const FIRST_SIZE = 18;
/** The test ends at its first progress after this long. */
const ENOUGH_MS = 1500;
/** It ends after this long even with none. */
const LIMIT_MS = 4000;

/** The smallest board that should last the test out. */
function testSize(): number {
  let n = FIRST_SIZE;
  while ((forecast(emptyBoard(n))?.seconds ?? Infinity) < ENOUGH_MS / 1000) n++;
  return n;
}

/** Times the start of a count, unless the pace is known or the processor is busy. */
export async function testSpeed(signal: AbortSignal): Promise<void> {
  if (isPaceMeasured() || signal.aborted || activities.get().length > 0) return;
  const n = testSize();
  const ended = new AbortController();
  const end = (): void => ended.abort();
  signal.addEventListener("abort", end, { signal: ended.signal });
  const timer = setTimeout(end, LIMIT_MS);

  const began = performance.now();
  function onProgress({ fraction }: Progress): void {
    const elapsed = performance.now() - began;
    if (ended.signal.aborted || fraction === 0 || (fraction < 1 && elapsed < ENOUGH_MS)) return;
    setPace(elapsed / 1000, describeCount(n).seconds * fraction);
    end();
  }

  try {
    await occupy(SPEED_TEST, () => {
      activities.onChange(end, ended.signal);
      return countAsync(n, { device: "cpu", signal: ended.signal, onProgress });
    });
  } catch {
    // The test was ended, or else it failed, and a real count will report the cause.
  } finally {
    clearTimeout(timer);
    end();
  }
}
