// What is using the processor. A time is worth charting only if its count had the processor alone.

import { Observable } from "./observable.js";
import { Task } from "./task.js";

export interface Activity {
  /** As it stands in a sentence: "the heat map". */
  name: string;
  /** The names of the others that have run since this began. */
  beside: Set<string>;
}

export const activities = new Observable<readonly Activity[]>([]);

/** Does the work, and lists it as an activity meanwhile. */
export async function occupy<T>(name: string, work: (activity: Activity) => Promise<T>): Promise<T> {
  const activity = { name, beside: new Set(activities.get().map((other) => other.name)) };
  for (const other of activities.get()) other.beside.add(name);
  activities.set([...activities.get(), activity]);
  try {
    return await work(activity);
  } finally {
    activities.set(activities.get().filter((other) => other !== activity));
  }
}

/** Does work that nobody waits for. It gives way to any activity, and starts over when that has ended. */
export async function whenIdle<T>(
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const task = new Task();
  for (;;) {
    signal.throwIfAborted();
    const attempt = task.begin();
    const interrupted = new Promise((resolve) => attempt.addEventListener("abort", resolve));
    signal.addEventListener("abort", () => task.cancel(), { signal: attempt });
    activities.onChange(() => task.cancel(), attempt);
    try {
      if (activities.get().length === 0) return await work(attempt);
      await interrupted;
    } catch (error) {
      if (!attempt.aborted) throw error;
    } finally {
      task.cancel();
    }
  }
}
