// Counts the board shown: at once if that is quick, else when the visitor says so.

import { editBoard } from "../board/edits.js";
import { boardQuery } from "../board/link.js";
import type { FullBoard } from "../board/model.js";
import { anySolution, board, counting, finishedCount } from "../state.js";
import { announce } from "../ui/announce.js";
import { element, setText } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { formatPercent } from "../ui/format.js";
import { ProgressPanel } from "../ui/progress-panel.js";
import { Task } from "../ui/task.js";
import { keepAwake } from "../ui/wake-lock.js";
import { device, hideDevice, nameDevices, showDevice } from "./device.js";
import { clearEstimate, showEstimate } from "./estimate.js";
import { isLocked, released, withLock } from "./locks.js";
import { describeRemaining, remaining } from "./remaining.js";
import { afterDrawing, AUTO_START_SECONDS } from "./pace.js";
import { clearResult, showResult } from "./result.js";
import { loadCount, onSavedElsewhere } from "./saved.js";
import { countAndSave } from "./saving-count.js";
import { testSpeed } from "./speed-test.js";

/** A count expected to take longer gets an estimate first, and one that does take longer gets it then. */
const INSTANT_SECONDS = 0.7;
/** For a count this long, the browser is asked not to clear its storage. Some ask the visitor in turn. */
const PERSIST_SECONDS = 600;

const task = new Task();
const panel = new ProgressPanel(element("count-job"), "the count");
/** The latest run, which keeps its lock until its workers have stopped and its progress is saved. */
let lastRun: Promise<unknown> = Promise.resolve();
let followingAnotherTab = false;
let overdue: number | undefined;

function begin(): AbortSignal {
  followingAnotherTab = false;
  return task.begin();
}

function finish(total: bigint, timeTaken: string, checkpoint?: string): void {
  task.cancel();
  panel.hide();
  clearEstimate();
  element("storage-note").textContent = "";
  showResult(board.get(), total, timeTaken);
  finishedCount.set({ total, checkpoint });
}

function showOtherTab(): void {
  const fraction = loadCount(board.get())?.fraction ?? 0;
  panel.say(`Another tab is counting this board: ${formatPercent(fraction)} done.`, fraction);
}

async function followOtherTab(): Promise<void> {
  const signal = begin();
  followingAnotherTab = true;
  hideDevice();
  showOtherTab();
  announce("count", "Another tab is counting this board.");
  await released(board.get(), signal).catch(() => {});
  if (!signal.aborted) startIfQuick(true);
}

/** With `ready`, the device is timed after that, and the offer corrected. */
function offer(preface = "", ready?: Promise<void>): void {
  const signal = begin();
  const ahead = remaining();
  if (!ahead) return panel.say("This board is too large to count exactly.");
  const text = preface + describeRemaining(ahead);
  panel.offer(text, ahead.saved ? "Continue" : "Start", () => void run(true));
  announce("count", text);
  showDevice(
    device.get() === "cpu" || ahead.saved ? "" : "The time given is the processor’s. A GPU may shorten it.",
  );
  void lastRun.then(async () => {
    if ((await isLocked(board.get())) && !signal.aborted) return followOtherTab();
    await ready;
    if (ready && (await testSpeed(signal)) && !signal.aborted) offer();
  });
}

/** `ready` is what has to come first. */
async function run(asked: boolean, ready?: Promise<void>): Promise<void> {
  const signal = begin();
  const shown = board.get();
  const expected = remaining();
  if (!expected) return offer();
  // A copy tells this run from a later one on the same board.
  const token = { ...shown };
  let stopped = false;
  counting.set(token);
  panel.run("Counting…", "Stop", () => {
    stopped = true;
    task.cancel();
  });
  if (asked) announce("count", "Counting.");
  if (asked && expected.left > PERSIST_SECONDS) void navigator.storage?.persist?.().catch(() => {});

  const isBrief = !asked && expected.left < INSTANT_SECONDS;
  const choice = isBrief ? "cpu" : device.get();
  const tell = (text: string): void => {
    if (!isBrief && !signal.aborted) showDevice(text);
  };
  tell(choice === "gpu" ? "Checking the GPU…" : "Counting on the processor.");
  element("device-warning").textContent = "";

  const count = async (): Promise<void> => {
    const { total, timeTaken, checkpoint, devices } = await countAndSave(shown, {
      expected,
      asked,
      device: choice,
      signal,
      onDevice: (gpu) => tell(`Counting on ${nameDevices(choice, gpu)}.`),
      onWarning: (warning) => {
        if (!signal.aborted) element("device-warning").textContent = `${explain(warning)} The count went on.`;
      },
      onProgress: (fraction, left) => signal.aborted || panel.report(fraction, left),
      onSave: (stored) => {
        const note = stored
          ? ""
          : "This browser cannot store the progress, so a reload would lose it. Stop, and download it below.";
        if (!signal.aborted) setText(element("storage-note"), note);
      },
    });
    signal.throwIfAborted();
    tell(expected.saved?.complete ? "" : `Finished on ${devices}.`);
    finish(total, timeTaken, checkpoint);
  };

  try {
    await Promise.all([ready, afterDrawing(asked ? 0 : expected.left, signal), lastRun]);
    signal.throwIfAborted();
    const attempt = isBrief ? count() : withLock(shown, () => keepAwake(count));
    lastRun = attempt.catch(() => {});
    if ((await attempt) === false && !signal.aborted) void followOtherTab();
  } catch (error) {
    if (!signal.aborted) offer(`The count failed. ${explain(error)} `);
    else if (stopped && counting.get() === token && board.get() === shown) offer("Stopped. ");
  } finally {
    if (counting.get() === token) counting.set(null);
  }
}

/** A count that was `interrupted`, by a reload or in another tab, waits to be asked for however little is left. */
function startIfQuick(interrupted: boolean, ready?: Promise<void>): void {
  const ahead = remaining();
  if (!ahead || ahead.left > AUTO_START_SECONDS || (interrupted && ahead.saved && !ahead.saved.complete))
    offer("", ready);
  else void run(false, ready);
}

function consider(reloaded: boolean): void {
  panel.hide();
  hideDevice();
  clearResult();
  clearEstimate();
  element("storage-note").textContent = "";
  const shown = board.get();
  const isInstant = (remaining()?.left ?? Infinity) < INSTANT_SECONDS;
  startIfQuick(reloaded, isInstant ? undefined : showEstimate(shown));
  clearTimeout(overdue);
  if (!isInstant) return;
  overdue = window.setTimeout(() => {
    if (counting.get() && !finishedCount.get()) void showEstimate(shown);
  }, INSTANT_SECONDS * 1000);
}

/** Shows a board and counts it, however long that takes. */
export function continueCount(next: FullBoard): void {
  editBoard(next);
  clearResult();
  void run(true);
}

/** Brings the offer up to date after a change to what is saved. It never starts any counting. */
export function reconsiderCount(): void {
  if (followingAnotherTab) showOtherTab();
  else if (counting.get() || finishedCount.get()) return;
  else if (loadCount(board.get())?.complete) void run(false);
  else offer();
}

export function mountCounter(): void {
  board.onChange(() => consider(false));
  // A count under way goes on from its checkpoint.
  device.onChange(() => (counting.get() ? void run(true) : reconsiderCount()));
  onSavedElsewhere((name) => {
    if (name === null || name === boardQuery(board.get())) reconsiderCount();
  });
  anySolution.onChange(() => {
    const needsProof = !finishedCount.get() && (remaining()?.left ?? Infinity) >= INSTANT_SECONDS;
    if (anySolution.get() === "none" && needsProof) {
      hideDevice();
      finish(0n, "Proved without counting.");
    }
  });
  consider(true);
}
