// Times both methods on larger and larger boards.

import { countAsync } from "nqueens-wasm";
import { emptyBoard, MAX_SIZE } from "../board/model.js";
import { counting } from "../state.js";
import { announce } from "../ui/announce.js";
import { part } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { JobPanel } from "../ui/job-panel.js";
import { Task } from "../ui/task.js";
import { record } from "./measurements.js";
import { expectedSeconds, learnPace, type Method, settle } from "./pace.js";

const FIRST_SIZE = 4;
/** A method drops out at the first board expected to take longer than this. */
const LIMIT_SECONDS = 6;
/** A quick count is repeated, because one hiccup would swamp its time. */
const QUICK_SECONDS = 0.1;
const QUICK_RUNS = 3;
const NAMES = { backtrack: "backtracking", join: "the join" };

export function mountRace(): void {
  const panel = new JobPanel(part("race-job"), "the measurements");
  const task = new Task();
  let running = false;

  function offer(text: string): void {
    panel.offer(text, "Measure both methods", () => void race());
  }

  function end(text: string): void {
    running = false;
    task.cancel();
    offer(text);
    announce("race", text);
  }

  async function measure(n: number, method: Method, signal: AbortSignal): Promise<void> {
    panel.run(`Counting ${n} × ${n} by ${NAMES[method]}…`, "Stop measuring", () => end("Measuring stopped."));
    await settle(0, signal);
    for (let runs = 0, seconds = 0; runs < QUICK_RUNS && seconds < QUICK_SECONDS; runs++) {
      const began = performance.now();
      const total = await countAsync(n, { method, signal });
      seconds = (performance.now() - began) / 1000;
      signal.throwIfAborted();
      record(n, method, total, seconds);
      learnPace(emptyBoard(n), method, seconds);
    }
  }

  async function race(): Promise<void> {
    if (counting.get())
      return end("Stop the count above first: sharing the processor would spoil the times.");
    const signal = task.begin();
    running = true;
    try {
      for (let n = FIRST_SIZE; n <= MAX_SIZE; n++) {
        for (const method of ["backtrack", "join"] as const) {
          if (expectedSeconds(emptyBoard(n), method) <= LIMIT_SECONDS) await measure(n, method, signal);
        }
      }
      end("Measuring finished. Larger boards that you count with the slider are added.");
    } catch (error) {
      if (!signal.aborted) end(`Measuring failed: ${messageOf(error)}`);
    }
  }

  counting.onChange(() => {
    if (running && counting.get()) end("Measuring stopped, because another count began.");
  });
  offer("Each counts ever larger boards, until one would take more than a few seconds.");
}
