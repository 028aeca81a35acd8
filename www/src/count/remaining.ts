// What is left to count of the board shown, and how long that should take.

import { board } from "../state.js";
import { formatPercent, formatWait } from "../ui/format.js";
import { type Forecast, forecast, isWithinReach, secondsLeft } from "./pace.js";
import { loadCount, type SavedCount } from "./saved.js";

export interface Remaining extends Forecast {
  saved: SavedCount | null;
  /** Seconds. */
  left: number;
}

/** A smaller saving is not worth throwing work away for. */
const WORTH_RESTARTING_SECONDS = 300;

/** Null where the board cannot be counted. */
export function remaining(): Remaining | null {
  const saved = loadCount(board.get());
  const expected = forecast(board.get(), { plan: saved?.plan });
  if (!expected || !(saved || isWithinReach(board.get(), expected.seconds))) return null;
  return { ...expected, saved, left: saved ? secondsLeft(expected, saved) : expected.seconds };
}

export function describeRemaining({ saved, left, method }: Remaining): string {
  if (!saved) return `The exact count should take about ${formatWait(left)}.`;
  const rest = `${formatPercent(saved.fraction)} is counted. The rest should take about ${formatWait(left)}.`;
  // A saved count keeps its plan, which may be an earlier release's and far slower.
  const afresh = forecast(board.get());
  return afresh && afresh.method !== method && left > 2 * afresh.seconds + WORTH_RESTARTING_SECONDS
    ? `${rest} If you discard it below, a new count by a faster method should take about ${formatWait(afresh.seconds)}.`
    : rest;
}
