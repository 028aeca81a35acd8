// Turns the library's forecast for a count into a time on this device.

import { describeCount, estimateSquareSeconds } from "nqueens-wasm";
import type { FullBoard } from "../board/model.js";
import { sleep } from "../ui/task.js";

type Description = ReturnType<typeof describeCount>;
export type Method = Description["method"];

export interface Forecast {
  method: Method;
  /** For the whole count, on this device. */
  seconds: number;
  /** For its longest unit, on one thread. */
  unitSeconds: number;
}

/** Work expected to take longer than this waits for a click. */
export const AUTO_START_SECONDS = 10;
/** The largest board whose count is known. */
const RECORD_SIZE = 28;
const YEAR_SECONDS = 365 * 86400;
/** Shorter counts are mostly the starting of workers, and say little about the device. */
export const MEASURABLE_SECONDS = 0.5;
/**
 * A count's own speed has wholly replaced the forecast after this share of it, or after the time of
 * this many of its longest units. Short units end first, which makes a count seem fast at its start.
 */
const TRUSTED = { fraction: 0.1, units: 30, leastSeconds: 30, mostSeconds: 3600 };
const INSTANT_SECONDS = 0.02;
const SETTLE_MS = 100;
const MAX_DRAWING_MS = 500;

/**
 * Seconds here for each second of the library's one-thread forecast. The first guess allows for
 * hardware threads that share a core.
 */
let pace = 1 / Math.max(1, 0.7 * (navigator.hardwareConcurrency || 1));
let isMeasured = false;

/** Planning a large count takes milliseconds, and one move of the slider asks several times. */
let latest: { key: string; description: Description } | undefined;

/** Null where the library cannot make that count. */
export function forecast(
  board: FullBoard,
  options: Parameters<typeof describeCount>[1] = {},
): Forecast | null {
  try {
    const key = JSON.stringify([board, options]);
    if (latest?.key !== key) latest = { key, description: describeCount(board, options) };
    const { method, seconds, unitSeconds } = latest.description;
    return { method, seconds: seconds * pace, unitSeconds };
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

export function heatMapSeconds(board: FullBoard): number {
  return estimateSquareSeconds(board) * pace;
}

/** Whether work is worth offering at all. */
export function isWithinReach({ n }: FullBoard, seconds: number): boolean {
  return n <= RECORD_SIZE || seconds <= YEAR_SECONDS;
}

export function learnPace(board: FullBoard, method: Method, seconds: number): void {
  const expected = describeCount(board, { method }).seconds;
  if (Math.min(seconds, expected) < MEASURABLE_SECONDS) return;
  pace = seconds / expected;
  isMeasured = true;
}

export function isPaceMeasured(): boolean {
  return isMeasured;
}

/**
 * The time left, before a count and during it. `fraction` is the share done, of which all but `untimed`
 * took `seconds`. The first units can be far from typical, so their speed only gradually gains weight.
 */
export function secondsLeft(
  { seconds: expected, unitSeconds }: Omit<Forecast, "method">,
  { fraction, seconds, untimed = 0 }: { fraction: number; seconds: number; untimed?: number },
): number {
  const timed = fraction - untimed;
  if (timed <= 0 || seconds <= 0) return expected * (1 - fraction);
  const enough = Math.min(TRUSTED.mostSeconds, Math.max(TRUSTED.leastSeconds, TRUSTED.units * unitSeconds));
  const trust = Math.min(1, timed / TRUSTED.fraction + seconds / enough);
  return expected ** (1 - trust) * (seconds / timed) ** trust * (1 - fraction);
}

/**
 * Waits until the page is drawn, so that drawing is not timed as counting. Heavy work waits a moment
 * longer, so that a moving slider starts no workers for the sizes that it passes.
 */
export async function afterDrawing(seconds: number, signal: AbortSignal): Promise<void> {
  const drawn = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  // A hidden tab draws nothing.
  await Promise.race([drawn, sleep(document.hidden ? 0 : MAX_DRAWING_MS)]);
  if (seconds > INSTANT_SECONDS) await sleep(SETTLE_MS);
  signal.throwIfAborted();
}
