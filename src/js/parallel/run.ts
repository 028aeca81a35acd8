// Decides where a task's units run: in workers, or in slices on the calling thread.

import type { Task } from "../../../build/wasm/nqueens_wasm.js";
import { checkInteger, checkOptional, checkSignal } from "../checks.js";
import { hardwareThreads, memoryBytes, pause } from "../host.js";
import { SLICE_MILLISECONDS, throwIfAborted } from "../slices.js";
import { openTask, type Report, type TaskSpec, workFor } from "../task.js";
import type { Progress } from "../types.js";
import { Backlog, type Range } from "./backlog.js";
import { runPool } from "./pool.js";

export const ASYNC_KEYS = ["workers", "signal", "onProgress"] as const;

/** A worker needs this many seconds of work to repay its start. */
const SECONDS_PER_WORKER = 0.05;
/** A task that was expected to be quick gets workers after all when it has run for this long. */
const PATIENCE_MILLISECONDS = 250;
/** Tasks expected to take longer than this on one thread are those that need large tables. */
const LARGE_SECONDS = 200;

export interface Controls {
  workers: number | undefined;
  signal: AbortSignal | undefined;
  onProgress: ((progress: Progress) => void) | undefined;
}

export function checkControls({ workers, signal, onProgress }: Record<string, unknown>): Controls {
  return {
    workers: workers === undefined ? undefined : checkInteger(workers, "workers", 1, 1024),
    signal: checkSignal(signal),
    onProgress: checkOptional(onProgress, "onProgress", "function"),
  };
}

/** The hardware threads, or as many workers as fit in half the memory. */
function defaultWorkers(task: Task): number {
  const bytesEach = (task.seconds() > LARGE_SECONDS ? 512 : 128) * 2 ** 20;
  return Math.max(1, Math.min(hardwareThreads(), Math.floor(memoryBytes() / 2 / bytesEach)));
}

/** Does these units of `task`, which was opened from `spec`, and reports each exactly once. */
export async function runUnits(
  task: Task,
  spec: TaskSpec,
  ranges: readonly Range[],
  { workers, signal }: Controls,
  onReport: (from: number, report: Report) => void,
): Promise<void> {
  const backlog = new Backlog(ranges);
  let next: number | undefined;

  async function workHere(milliseconds: number): Promise<void> {
    const deadline = performance.now() + milliseconds;
    while (backlog.size > 0 && performance.now() < deadline) {
      await pause();
      throwIfAborted(signal);
      const [from, to] = backlog.take(1, next) as Range;
      const report = workFor(task, from, to, SLICE_MILLISECONDS);
      backlog.giveBack([(next = report.reached), to]);
      onReport(from, report);
    }
  }

  let worthwhile = Math.floor((task.seconds() * backlog.size) / task.units() / SECONDS_PER_WORKER);
  if (worthwhile < 2) {
    await workHere(PATIENCE_MILLISECONDS);
    worthwhile = Infinity;
  }
  throwIfAborted(signal);
  if (backlog.size === 0) return;
  await runPool(
    spec,
    backlog,
    Math.min(workers ?? defaultWorkers(task), worthwhile, backlog.size),
    signal,
    onReport,
  );
  await workHere(Infinity); // Whatever is left, no worker could be started for.
  throwIfAborted(signal);
}

/** Runs a whole task without blocking, and returns its answer. */
export async function runAsync(
  spec: TaskSpec,
  controls: Controls,
  onAdvance?: (fraction: number, totals: readonly bigint[]) => void,
): Promise<bigint[]> {
  const task = openTask(spec);
  try {
    let totals = task.takeTotals();
    let done = 0;
    await runUnits(task, spec, [[0, task.units()]], controls, (from, report) => {
      totals = totals.map((total, i) => total + report.totals[i]);
      done += report.reached - from;
      onAdvance?.(done / task.units(), totals);
    });
    return task.answer(totals);
  } finally {
    task.free();
  }
}
