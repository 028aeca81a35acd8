// Works through a backlog with a pool of independent workers.

import { startEngine } from "../engine.js";
import type { Report, TaskSpec } from "../task.js";
import type { Backlog } from "./backlog.js";
import { Thread } from "./thread.js";

/** How often a unit is done again after its worker has died. */
const RETRIES = 3;

/**
 * Resolves when the backlog is done, or when no worker can be started; the units not done are then
 * in the backlog. On every outcome, the workers are gone first.
 */
export async function runPool(
  spec: TaskSpec,
  backlog: Backlog,
  workers: number,
  signal: AbortSignal | undefined,
  onReport: (from: number, report: Report) => void,
): Promise<void> {
  const threads = new Set<Thread>();
  const deathsAt = new Map<number, number>();
  const sleepers: (() => void)[] = [];
  let busy = 0;
  let over = false;
  let abort = (): void => undefined;

  /** Feeds one worker until nothing is left (true) or it dies (false). */
  async function feed(thread: Thread): Promise<boolean> {
    let next: number | undefined;
    while (!over) {
      const range = backlog.take(2 * workers, next);
      if (!range) {
        if (busy === 0) break;
        await new Promise<void>((wake) => sleepers.push(wake)); // A busy worker may hand some back.
        continue;
      }
      const [from, to] = range;
      busy++;
      const report = await thread.ask({ from, to }).catch((cause: Error) => cause);
      busy--;
      if (over) break;
      const finished = typeof report === "object" && "reached" in report;
      next = finished ? report.reached : from;
      backlog.giveBack([next, to]);
      sleepers.splice(0).forEach((wake) => wake());
      if (!finished) {
        const deaths = (deathsAt.get(from) ?? 0) + 1;
        deathsAt.set(from, deaths);
        if (deaths <= RETRIES) return false;
        throw new Error(`a worker failed ${deaths} times at unit ${from}: ${String(report)}`, {
          cause: report,
        });
      }
      onReport(from, report);
    }
    return true;
  }

  /** Keeps one worker going, replacing it when it dies. False if one cannot be started. */
  async function keepWorker(): Promise<boolean> {
    while (!over) {
      const thread = new Thread();
      threads.add(thread);
      const started = await thread.ask({ module: startEngine(), spec }).catch(() => undefined);
      if (started !== "ready") return false;
      if (await feed(thread)) break;
      await thread.close();
      threads.delete(thread);
    }
    return true;
  }

  try {
    await new Promise<void>((resolve, reject) => {
      let unstarted = 0;
      abort = () => {
        over = true;
        reject(signal?.reason as Error);
      };
      signal?.addEventListener("abort", abort);
      for (let i = 0; i < workers; i++) {
        keepWorker().then((done) => (done || ++unstarted === workers) && resolve(), reject);
      }
    });
  } finally {
    over = true;
    signal?.removeEventListener("abort", abort);
    await Promise.all([...threads].map((thread) => thread.close()));
  }
}
