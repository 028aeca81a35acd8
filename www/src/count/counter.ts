// Counts the board shown: at once if that is quick, else when the visitor says so.

import { countAsync } from "nqueens-wasm";
import { boardQuery } from "../board/link.js";
import { type FullBoard, isEmpty } from "../board/model.js";
import { board, counting, finishedCount, showBoard } from "../state.js";
import { announce } from "../ui/announce.js";
import { part } from "../ui/dom.js";
import { formatEstimate, formatPercent, formatTime, messageOf } from "../ui/format.js";
import { JobPanel } from "../ui/job-panel.js";
import { Task } from "../ui/task.js";
import { record } from "./measurements.js";
import { expectedSeconds, fasterMethod, learnPace, PATIENCE_SECONDS, settle } from "./pace.js";
import { clearResult, showResult } from "./result.js";
import { discardEntry, loadCount, saveCount, type SavedCount } from "./saved.js";

/** A count that began by itself is saved only once it has run this long. */
const WORTH_SAVING_SECONDS = 2;
/** From here on, a count's own speed predicts the rest better than the estimate does. */
const TELLING_FRACTION = 0.02;

/** Sizes whose count began in this tab. Only their times belong in its measurements. */
const begunHere = new Set<number>();
const task = new Task();
const panel = new JobPanel(part("count-job"), "the count");

function secondsLeft(shown: FullBoard, saved: SavedCount | null): number {
  const done = saved?.fraction ?? 0;
  return (saved && done >= TELLING_FRACTION ? saved.seconds / done : expectedSeconds(shown)) * (1 - done);
}

function offer(preface = ""): void {
  const saved = loadCount(board.get());
  const wait = formatEstimate(secondsLeft(board.get(), saved));
  const text = saved
    ? `${preface}${formatPercent(saved.fraction)} is counted. The rest should take about ${wait}.`
    : `${preface}This count should take about ${wait}.`;
  panel.offer(text, saved ? "Continue" : "Start", () => void run(true));
  announce("count", text);
}

async function countAndSave(shown: FullBoard, asked: boolean, signal: AbortSignal): Promise<void> {
  const saved = loadCount(shown);
  const method = isEmpty(shown) ? fasterMethod(shown) : "auto";
  if (!saved && isEmpty(shown)) begunHere.add(shown.n);
  const began = performance.now();
  const elapsed = (): number => (saved?.seconds ?? 0) + (performance.now() - began) / 1000;
  let checkpoint: string | undefined;

  const total = await countAsync(shown, {
    ...(saved && { resume: saved.checkpoint }),
    method,
    signal,
    onProgress: (progress) => {
      if (!signal.aborted) panel.report(progress);
    },
    onCheckpoint: (text) => {
      checkpoint = text;
      if (saved?.complete || !(asked || saved || elapsed() >= WORTH_SAVING_SECONDS)) return;
      const stored = saveCount(shown, text, elapsed());
      const note = stored ? "" : "This browser cannot store the progress, so a reload would lose it.";
      if (!signal.aborted && part("storage-note").textContent !== note)
        part("storage-note").textContent = note;
    },
  });
  const seconds = saved?.complete ? saved.seconds : elapsed();

  // A quick count is cheaper to repeat than to keep. A slow one stays, in case nobody was watching.
  if (!saved?.complete && seconds <= PATIENCE_SECONDS && loadCount(shown)) discardEntry(boardQuery(shown));
  if (method !== "auto" && begunHere.has(shown.n) && !saved?.complete) {
    record(shown.n, method, total, seconds);
    learnPace(shown, method, seconds);
  }

  signal.throwIfAborted();
  part("storage-note").textContent = "";
  showResult(shown, total, `Counted ${saved?.complete ? "earlier, " : ""}in ${formatTime(seconds)}.`);
  finishedCount.set({ total, checkpoint });
}

async function run(asked: boolean, expected = 0): Promise<void> {
  const signal = task.begin();
  const shown = board.get();
  // A copy tells this run from a later one on the same board.
  const token = { ...shown };
  let stopped = false;
  counting.set(token);
  panel.run("Counting…", "Stop", () => {
    stopped = true;
    task.cancel();
  });
  if (asked) announce("count", "Counting.");
  try {
    await settle(expected, signal);
    await countAndSave(shown, asked, signal);
    panel.hide();
  } catch (error) {
    if (!signal.aborted) offer(`The count failed: ${messageOf(error)} `);
    else if (stopped && counting.get() === token && board.get() === shown) offer("Stopped. ");
  } finally {
    if (counting.get() === token) counting.set(null);
  }
}

/** After a reload, even a short remainder waits to be asked for. */
function consider(reloaded: boolean): void {
  task.cancel();
  panel.hide();
  clearResult();
  part("storage-note").textContent = "";
  const saved = loadCount(board.get());
  const seconds = secondsLeft(board.get(), saved);
  if (seconds > PATIENCE_SECONDS || (reloaded && saved && !saved.complete)) offer();
  else void run(false, seconds);
}

/** Shows a board and counts it, however long that takes. */
export function continueCount(next: FullBoard): void {
  showBoard(next);
  clearResult();
  void run(true);
}

/** Brings the offer up to date after saved progress has been discarded. */
export function reconsiderCount(): void {
  if (!counting.get() && !finishedCount.get()) consider(false);
}

export function mountCounter(): void {
  board.onChange(() => consider(false));
  consider(true);
}
