// The counts of empty boards made in this tab, with each method's best time.

import { Observable } from "../ui/observable.js";
import type { Method } from "./pace.js";

export interface Measurement {
  n: number;
  total: bigint;
  seconds: Partial<Record<Method, number>>;
}

/** In order of n. Should two counts of a board ever disagree, both stay in sight. */
export const measurements = new Observable<readonly Measurement[]>([]);

export function record(n: number, method: Method, total: bigint, seconds: number): void {
  const earlier = measurements.get().find((other) => other.n === n && other.total === total);
  const best = Math.min(seconds, earlier?.seconds[method] ?? Infinity);
  const others = measurements.get().filter((other) => other !== earlier);
  const updated = { n, total, seconds: { ...earlier?.seconds, [method]: best } };
  measurements.set([...others, updated].sort((a, b) => a.n - b.n));
}
