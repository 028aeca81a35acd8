// Argument checks. A wrong type is a TypeError, a wrong value a RangeError, and nothing is coerced.

import type { Board, Method, Square } from "./types.js";

export const MAX_COUNTED = 32;
export const MAX_SOLVED = 64;
/** More rows than this would block the calling thread for many hours. */
const MAX_BLOCKING_ROWS = 22;

/** A short, safe rendering of any value, for an error message. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) {
    const items = value.slice(0, 4).map((item) => (Array.isArray(item) ? "[…]" : show(item)));
    return `[${items.join(", ")}${value.length > 4 ? ", …" : ""}]`;
  }
  if (typeof value === "object" && value !== null) return `an object (${tagOf(value)})`;
  return String(value);
}

function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

export function checkInteger(value: unknown, name: string, min: number, max: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value + 0; // -0 is 0
  const message = `${name} must be an integer from ${min} to ${max}, got ${show(value)}`;
  throw typeof value === "number" ? new RangeError(message) : new TypeError(message);
}

export function checkChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const message = `${name} must be one of ${choices.map(show).join(", ")}, got ${show(value)}`;
  throw typeof value === "string" ? new RangeError(message) : new TypeError(message);
}

/** Passes `undefined`, or a value of the given type. */
export function checkOptional<T>(
  value: unknown,
  name: string,
  type: "boolean" | "string" | "function",
): T | undefined {
  if (value === undefined || typeof value === type) return value as T | undefined;
  throw new TypeError(`${name} must be a ${type}, got ${show(value)}`);
}

/** An object with none but the given keys. `undefined` stands for an empty one. */
export function checkOptions(
  value: unknown,
  keys: readonly string[],
  name = "options",
): Record<string, unknown> {
  if (value === undefined) return {};
  if (tagOf(value) !== "Object") {
    throw new TypeError(`${name} must be an object with keys among ${keys.join(", ")}, got ${show(value)}`);
  }
  for (const key of Object.keys(value as object)) {
    if (!keys.includes(key)) {
      throw new TypeError(`${name} has the unknown key ${show(key)}; allowed are ${keys.join(", ")}`);
    }
  }
  return value as Record<string, unknown>;
}

/** Checks by shape, since a signal may come from another realm. */
export function checkSignal(value: unknown): AbortSignal | undefined {
  const signal = value as Partial<AbortSignal> | null | undefined;
  if (signal === undefined) return undefined;
  if (typeof signal?.aborted === "boolean" && typeof signal.addEventListener === "function") {
    return signal as AbortSignal;
  }
  throw new TypeError(`signal must be an AbortSignal, got ${show(value)}`);
}

function checkSquares(value: unknown, name: string, n: number): Square[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) {
    throw new TypeError(`${name} must be an array of [row, col] pairs, got ${show(value)}`);
  }
  const cells = new Set<number>();
  for (const [i, square] of (value as unknown[]).entries()) {
    if (!Array.isArray(square) || square.length !== 2) {
      throw new TypeError(`${name}[${i}] must be a [row, col] pair, got ${show(square)}`);
    }
    if (n === 0)
      throw new RangeError(`${name}[${i}] is ${show(square)}, but a board of n = 0 has no squares`);
    const row = checkInteger(square[0], `the row of ${name}[${i}]`, 0, n - 1);
    cells.add(row * n + checkInteger(square[1], `the column of ${name}[${i}]`, 0, n - 1));
  }
  return [...cells].sort((a, b) => a - b).map((cell) => [Math.floor(cell / n), cell % n]);
}

/** A private copy of the board, each square listed once, in reading order. */
export function checkBoard(problem: unknown, maxN: number): Required<Board> {
  if (typeof problem === "number") return { n: checkInteger(problem, "n", 0, maxN), queens: [], blocked: [] };
  if (tagOf(problem) !== "Object") {
    throw new TypeError(
      `expected an integer from 0 to ${maxN} or a board { n, queens, blocked }, got ${show(problem)}`,
    );
  }
  const board = checkOptions(problem, ["n", "queens", "blocked"], "the board");
  const n = checkInteger(board["n"], "n", 0, maxN);
  return {
    n,
    queens: checkSquares(board["queens"], "queens", n),
    blocked: checkSquares(board["blocked"], "blocked", n),
  };
}

export function checkBlocking({ n, queens }: Required<Board>, instead: string): void {
  const left = n - new Set(queens.map(([row]) => row)).size;
  if (left > MAX_BLOCKING_ROWS) {
    throw new RangeError(
      `n = ${n} with ${left} rows left to fill is too much for a blocking count, which takes at most ${MAX_BLOCKING_ROWS}; use ${instead}`,
    );
  }
}

export function checkMethod(value: unknown): Method {
  return value === undefined ? "auto" : checkChoice(value, "method", ["auto", "backtrack", "join"]);
}

export function checkFundamental(value: unknown, board: Required<Board>): boolean {
  const fundamental = checkOptional<boolean>(value, "fundamental", "boolean") ?? false;
  if (fundamental && board.queens.length + board.blocked.length > 0) {
    throw new RangeError(
      `fundamental needs an empty board, got ${board.queens.length} queens and ${board.blocked.length} blocked squares`,
    );
  }
  return fundamental;
}
