// Turns the library's forecast for a count into a time on this device.

import { type CountDescription, describeCount, estimateSquareSeconds, type Plan } from "nqueens-wasm";
import type { FullBoard } from "../board/model.js";
import { sleep } from "../ui/task.js";

export type Method = CountDescription["method"];

export interface Forecast {
  method: Method;
  plan: Plan;
  /** The whole count's time on this device. */
  seconds: number;
  /** Its longest unit's time on one thread. */
  unitSeconds: number;
}

/** The longest work that starts by itself. Anything longer waits for a click. */
export const AUTO_START_SECONDS = 10;
/** The longest work that is offered. It takes in 30 × 30, the largest empty board that has a fast plan. */
const REACH_SECONDS = 10_000 * 365 * 86400;
/** The shortest count that says anything about the device. Shorter ones are mostly the starting of workers. */
const MEASURABLE_SECONDS = 0.5;
/**
 * A count's own speed has wholly replaced the forecast after this share of it, or after the time of
 * this many of its longest units. Short units end first, which makes a count seem fast at its start.
 */
const TRUSTED = { fraction: 0.1, units: 30, leastSeconds: 30, mostSeconds: 3600 };
const INSTANT_SECONDS = 0.02;
const SLIDER_PAUSE_MS = 100;
const MAX_DRAWING_MS = 500;

/**
 * Seconds here for each second of the library's one-thread forecast. The first guess allows for
 * hardware threads that share a core.
 */
let pace = 1 / Math.max(1, 0.7 * (navigator.hardwareConcurrency || 1));
let isMeasured = false;

/** The last forecast made. Planning a large count takes milliseconds, and one move of the slider asks several times. */
let latest: { key: string; description: CountDescription } | undefined;

/** How a count would go on this device, or null if the library cannot make it. */
export function forecast(
  board: FullBoard,
  options: Parameters<typeof describeCount>[1] = {},
): Forecast | null {
  try {
    const key = JSON.stringify([board, options]);
    if (latest?.key !== key) latest = { key, description: describeCount(board, options) };
    const { method, plan, seconds, unitSeconds } = latest.description;
    return { method, plan, seconds: seconds * pace, unitSeconds };
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

export function heatMapSeconds(board: FullBoard): number {
  return estimateSquareSeconds(board) * pace;
}

/** Whether work is worth offering at all. */
export function isWithinReach(seconds: number): boolean {
  return seconds <= REACH_SECONDS;
}

/** Takes the pace from work that took `seconds` here, and for which the library forecast `expected`. */
export function setPace(seconds: number, expected: number): void {
  pace = seconds / expected;
  isMeasured = true;
}

/** Takes the pace from a whole count, if that was long enough to tell. */
export function learnPace(
  board: FullBoard,
  options: { method?: Method; plan?: Plan },
  seconds: number,
): void {
  const expected = describeCount(board, options).seconds;
  if (Math.min(seconds, expected) >= MEASURABLE_SECONDS) setPace(seconds, expected);
}

export function isPaceMeasured(): boolean {
  return isMeasured;
}

/**
 * The time left, before a count and during it. `fraction` is the share done, of which all but `untimed`
 * took `seconds`. The first units can be far from typical, so their speed only gradually gains weight.
 */
export function secondsLeft(
  { seconds: expected, unitSeconds }: Pick<Forecast, "seconds" | "unitSeconds">,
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
  if (seconds > INSTANT_SECONDS) await sleep(SLIDER_PAUSE_MS);
  signal.throwIfAborted();
}
