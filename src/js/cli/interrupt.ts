// Turns Ctrl-C and its relatives into an abort, so that a count can save before the process ends.

import { fstatSync } from "node:fs";

const stopSignals = new Set<NodeJS.Signals>(["SIGINT", "SIGTERM", "SIGHUP"]);

/**
 * Node undoes what `nohup` does, so logging out would end a count that was meant to run all night.
 * What remains of `nohup` is a standard error that goes to a file, and not to a terminal or a pipe.
 */
export function honourNohup(): void {
  const stats = fstatSync(2);
  if (stats.isFIFO() || stats.isSocket() || process.stderr.isTTY) return;
  stopSignals.delete("SIGHUP");
  process.on("SIGHUP", () => undefined);
}

export class Interrupted extends Error {
  readonly signal: NodeJS.Signals;

  constructor(signal: NodeJS.Signals) {
    super(`stopped by ${signal}`);
    this.signal = signal;
  }
}

/** Aborts `work` with an `Interrupted`. Repeats are absorbed: under npx, one Ctrl-C arrives twice. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => controller.abort(new Interrupted(signal));
  for (const signal of stopSignals) process.on(signal, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of stopSignals) process.off(signal, interrupt);
  }
}
