// Tasks are the engine's long computations. This file runs on the calling thread and in workers.

import { Task } from "../../build/wasm/nqueens_wasm.js";
import type { Board, Method } from "./types.js";

/** All that a thread needs to open a task. */
export type TaskSpec =
  | { kind: "count"; board: Float64Array; method: Method; plan: string }
  | { kind: "squares"; board: Float64Array }
  | { kind: "symmetric"; n: number };

/** The outcome of some work: every unit before `reached` is finished, and adds up to `totals`. */
export interface Report {
  reached: number;
  totals: bigint[];
}

/** A board as the engine takes it. */
export function encode({ n, queens, blocked }: Required<Board>): Float64Array {
  return new Float64Array([
    n,
    ...queens.flatMap((square) => [...square, 1]),
    ...blocked.flatMap((square) => [...square, 0]),
  ]);
}

/** The engine must have been started. The caller frees the task. */
export function openTask(spec: TaskSpec): Task {
  if (spec.kind === "count") return Task.count(spec.board, spec.method, spec.plan);
  return spec.kind === "squares" ? Task.squares(spec.board) : Task.symmetric(spec.n);
}

/** Works on the units from `from` up to `to`, until they are finished or the time is up. */
export function workFor(task: Task, from: number, to: number, milliseconds: number): Report {
  const deadline = performance.now() + milliseconds;
  let reached = from;
  do reached = task.advance(reached, to);
  while (reached < to && performance.now() < deadline);
  return { reached, totals: task.takeTotals() };
}

/** Runs a whole task on this thread, blocking it. */
export function runBlocking(spec: TaskSpec): bigint[] {
  const task = openTask(spec);
  try {
    return task.answer(workFor(task, 0, task.units(), Infinity).totals);
  } finally {
    task.free();
  }
}
