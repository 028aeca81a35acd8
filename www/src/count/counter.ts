// Counts the board or the part shown: at once if that is quick, else when the visitor says so.

import { navigate } from "../address.js";
import { editBoard } from "../board/edits.js";
import { countQuery } from "../board/link.js";
import { anySolution, board, counting, finishedCount, part } from "../state.js";
import { announce } from "../ui/announce.js";
import { element, onPress } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { Observable, watch } from "../ui/observable.js";
import { Task } from "../ui/task.js";
import { keepAwake } from "../ui/wake-lock.js";
import { panel, showFinished, showOffer, showStorageNote } from "./count-panel.js";
import { device, hideDevice, nameDevices, showDevice } from "./device.js";
import { clearEstimate, showEstimate, type Stages } from "./estimate.js";
import { countingElsewhere, withLock } from "./locks.js";
import { afterDrawing, AUTO_START_SECONDS } from "./pace.js";
import { type Remaining, remaining } from "./remaining.js";
import { shownCount } from "./result.js";
import { loadCount, type SavedCount, savedRevision } from "./saved.js";
import { countAndSave } from "./saving-count.js";
import { testSpeed } from "./speed-test.js";
import { linkedTarget, namePart, type Target } from "./target.js";

/** The longest count that gets no estimate. One that turns out to take longer gets it then. */
const INSTANT_SECONDS = 0.7;
/** The length of count for which the browser is asked to keep its storage. Some ask the visitor in turn. */
const PERSIST_SECONDS = 600;

type State =
  /** The link names a part that cannot be had. */
  | { kind: "unknown"; reason: string }
  /** The preface tells how the last run ended, and holds while the saved work is still `saved`. */
  | { kind: "waiting"; target: Target; preface?: string; saved?: SavedCount | null }
  | { kind: "running"; target: Target }
  | { kind: "finished"; target: Target; checkpoint?: string };

/** The name of the count shown, or null if the link names none that exists. */
export const shownName = new Observable<string | null>(null);

const task = new Task();
let state: State = { kind: "unknown", reason: "" };
/** The latest run, which keeps its lock until its workers have stopped and its progress is saved. */
let lastRun: Promise<unknown> = Promise.resolve();
let overdue: number | undefined;

function render(): void {
  const shown = state;
  showStorageNote(shownName.get(), shown.kind === "running");
  if (shown.kind === "unknown") panel.say(shown.reason);
  if (shown.kind === "finished") showFinished(shown.target, shown.checkpoint);
  if (shown.kind === "waiting") {
    const preface = shown.saved === loadCount(shown.target.name) ? shown.preface : undefined;
    showOffer(shown.target, preface ?? "", () => void run(shown.target, true));
  }
}

function enter(next: State): void {
  state = next;
  shownName.set(next.kind === "unknown" ? null : next.target.name);
  counting.set(next.kind === "running" ? next.target.name : null);
  render();
}

function wait(target: Target, preface?: string): void {
  enter({ kind: "waiting", target, preface, saved: loadCount(target.name) });
}

function finish(target: Target, total: bigint, timeTaken: string, checkpoint?: string): void {
  task.cancel();
  clearEstimate();
  enter({ kind: "finished", target, checkpoint });
  shownCount.set({ total, timeTaken });
  if (!target.part) finishedCount.set({ total, checkpoint });
}

/** Counts to the end, with the progress and the device shown. A brief count keeps to the processor. */
async function count(
  target: Target,
  expected: Remaining,
  { asked, isBrief, signal }: { asked: boolean; isBrief: boolean; signal: AbortSignal },
): Promise<void> {
  const choice = isBrief ? "cpu" : device.get();
  const tell = (text: string): void => {
    if (!isBrief && !signal.aborted) showDevice(text);
  };
  tell(choice === "gpu" ? "Checking the GPU…" : "Counting on the processor.");
  element("device-warning").textContent = "";

  const { total, timeTaken, checkpoint, devices } = await countAndSave(target, {
    expected,
    asked,
    device: choice,
    signal,
    onDevice: (gpu) => tell(`Counting on ${nameDevices(choice, gpu)}.`),
    onWarning: (warning) => {
      if (!signal.aborted) element("device-warning").textContent = `${explain(warning)} The count went on.`;
    },
    onProgress: (fraction, left) => {
      if (!signal.aborted) panel.report(fraction, left);
    },
  });
  signal.throwIfAborted();
  tell(`Finished on ${devices}.`);
  finish(target, total, timeTaken, checkpoint);
}

/** Runs the count once `ready` has resolved, and the last run has ended. */
async function run(target: Target, asked: boolean, ready?: Promise<void>): Promise<void> {
  const signal = task.begin();
  const expected = remaining(target);
  if (!expected) return wait(target);
  const running: State = { kind: "running", target };
  enter(running);
  panel.run("Counting…", "Stop", () => task.cancel());
  if (asked) announce("count", "Counting.");
  if (asked && expected.left > PERSIST_SECONDS) void navigator.storage?.persist?.().catch(() => {});

  const isBrief = Boolean(expected.saved?.complete) || (!asked && expected.left < INSTANT_SECONDS);
  const work = (): Promise<void> => count(target, expected, { asked, isBrief, signal });
  let preface: string | undefined;
  try {
    await Promise.all([ready, afterDrawing(asked ? 0 : expected.left, signal), lastRun]);
    signal.throwIfAborted();
    const attempt = isBrief ? work() : withLock(target.name, () => keepAwake(work));
    lastRun = attempt.catch(() => {});
    await attempt;
  } catch (error) {
    preface = signal.aborted ? "Stopped. " : `The count failed. ${explain(error)} `;
  }
  // It was stopped, or it failed, or another tab has the lock.
  if (state === running) wait(target, preface);
}

/** Starts a quick count, and offers a long one. One that was `interrupted` waits however little is left. */
function startOrOffer(target: Target, interrupted: boolean, estimate?: Stages): void {
  const rest = remaining(target);
  const isHalfDone = rest?.saved && !rest.saved.complete;
  if (rest && rest.left <= AUTO_START_SECONDS && !(interrupted && isHalfDone))
    return void run(target, false, estimate?.rough);

  const signal = task.begin();
  wait(target);
  if (!rest) return;
  // The speed test holds the estimate still, so the estimate has its turn first.
  void Promise.all([estimate?.sharp, lastRun]).then(async () => {
    if (countingElsewhere.get().includes(target.name)) return;
    await testSpeed(signal);
    if (!signal.aborted) render();
  });
}

/** The count that the address names. A part that came from a file is known only by its saved entry. */
function findTarget(): Target {
  const saved = part.get() && loadCount(countQuery(board.get(), part.get()));
  return saved?.target ?? linkedTarget(board.get(), part.get());
}

/** Takes up the count that the address names. */
function takeUp(reloaded: boolean): void {
  task.cancel();
  clearTimeout(overdue);
  panel.hide();
  hideDevice();
  shownCount.set(null);
  clearEstimate();

  let target: Target;
  let isInstant: boolean;
  try {
    target = findTarget();
    isInstant = (remaining(target)?.left ?? Infinity) < INSTANT_SECONDS;
  } catch (error) {
    return enter({ kind: "unknown", reason: `It cannot be counted. ${explain(error)}` });
  }
  // An estimate is of the whole board, and would mislead beside a part.
  startOrOffer(target, reloaded, isInstant || target.part ? undefined : showEstimate(target.board));
  if (!isInstant || target.part) return acceptProof();
  overdue = window.setTimeout(() => {
    if (state.kind === "running") showEstimate(target.board);
  }, INSTANT_SECONDS * 1000);
}

/** Shows 0 without counting, where the solver has proved that and the count would not be instant. */
function acceptProof(): void {
  if (anySolution.get() !== "none" || state.kind === "unknown" || state.kind === "finished") return;
  const { target } = state;
  if (target.part || (remaining(target)?.left ?? Infinity) < INSTANT_SECONDS) return;
  hideDevice();
  finish(target, 0n, "Proved without counting.");
}

/** Follows a change to the saved work. It shows a count that has turned up finished, but never starts one. */
function followSaved(): void {
  if (state.kind === "unknown") takeUp(true);
  else if (state.kind === "waiting" && loadCount(state.target.name)?.complete) void run(state.target, false);
  else render();
}

/** Shows a saved count and runs it, however long that takes. */
export function continueCount(target: Target): void {
  editBoard(target.board, { part: target.part });
  shownCount.set(null);
  void run(target, true);
}

export function mountCounter(): void {
  watch([part], () => {
    const shown = part.get();
    element("part-note").hidden = !shown;
    if (shown) element("part-name").textContent = namePart(shown);
  });
  onPress(element("count-whole"), () => {
    navigate({ part: null });
    element("n").focus({ preventScroll: true });
  });

  const takeUpNew = (): void => takeUp(false);
  for (const source of [board, part]) source.onChange(takeUpNew);
  anySolution.onChange(acceptProof);
  savedRevision.onChange(followSaved);
  device.onChange(() => {
    // A count under way goes on from its checkpoint.
    if (state.kind === "running") void run(state.target, true);
    else if (state.kind === "waiting") wait(state.target);
  });

  let elsewhere = countingElsewhere.get();
  countingElsewhere.onChange(() => {
    const released = elsewhere.filter((name) => !countingElsewhere.get().includes(name));
    elsewhere = countingElsewhere.get();
    if (state.kind === "waiting" && released.includes(state.target.name)) startOrOffer(state.target, true);
    else render();
  });
  takeUp(true);
}
