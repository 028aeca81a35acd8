// Measures this device's pace, to correct the time promised for a long count: a phone can be many times
// slower than the first guess.

import { countAsync, describeCount, type Progress } from "nqueens-wasm";
import { emptyBoard } from "../board/model.js";
import { activities, occupy } from "../ui/activity.js";
import { forecast, isPaceMeasured, setPace } from "./pace.js";

/** The name of its activity, which gives way to any other. */
export const SPEED_TEST = "the speed test";
const FIRST_SIZE = 18;
/** How long the count is timed, from its first progress. What comes before is mostly the starting of workers. */
const TIMED_MS = 1200;
/** The test ends after this long in any case, and the first guess then stands. */
const LIMIT_MS = 4000;

/** The smallest board that should last the test out. */
function testSize(): number {
  let n = FIRST_SIZE;
  while ((forecast(emptyBoard(n))?.seconds ?? Infinity) < TIMED_MS / 1000) n++;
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

  let first: { time: number; fraction: number } | undefined;
  function onProgress({ fraction }: Progress): void {
    if (ended.signal.aborted || fraction === 0) return;
    first ??= { time: performance.now(), fraction };
    const [elapsed, gained] = [performance.now() - first.time, fraction - first.fraction];
    if (gained === 0 || (fraction < 1 && elapsed < TIMED_MS)) return;
    setPace(elapsed / 1000, describeCount(n).seconds * gained);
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
