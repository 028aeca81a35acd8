// The progress of long counts, one entry in localStorage for each board. Every later release must
// read these entries; docs/page.md gives the format.

import { inspectCheckpoint } from "nqueens-wasm";
import { boardQuery } from "../board/link.js";
import type { FullBoard } from "../board/model.js";
import { messageOf } from "../ui/format.js";

const PREFIX = "nqueens-wasm:count:";
const VERSION = 1;

export interface SavedCount {
  board: FullBoard;
  checkpoint: string;
  /** Time spent counting so far. */
  seconds: number;
  fraction: number;
  complete: boolean;
}

/** An entry that is damaged or from a newer page is kept, until the visitor discards it. */
export type Entry = { name: string } & ({ count: SavedCount } | { problem: string });

/** Entries that storage refused. They still serve Stop and Continue until the tab closes. */
const unstored = new Map<string, string>();

function withStorage<T>(use: (storage: Storage) => T, otherwise: T): T {
  try {
    return use(localStorage);
  } catch {
    // Storage is full, or the browser forbids it.
    return otherwise;
  }
}

function decode(name: string, text: string): SavedCount {
  const { version, checkpoint, seconds } = (JSON.parse(text) ?? {}) as Record<string, unknown>;
  if (typeof version === "number" && version > VERSION)
    throw new Error("A newer version of the page saved it.");
  if (version !== VERSION || typeof checkpoint !== "string" || typeof seconds !== "number" || seconds < 0) {
    throw new Error("It is damaged.");
  }
  const { board, units, unitsDone, complete, shard } = inspectCheckpoint(checkpoint);
  if (boardQuery(board) !== name || shard) throw new Error("It belongs to another count.");
  return { board, checkpoint, seconds, complete, fraction: complete ? 1 : unitsDone / units };
}

function readEntry(name: string, text: string | null): Entry | null {
  if (text === null) return null;
  try {
    return { name, count: decode(name, text) };
  } catch (error) {
    return { name, problem: messageOf(error) };
  }
}

function storedEntry(name: string): Entry | null {
  return readEntry(
    name,
    withStorage((storage) => storage.getItem(PREFIX + name), null),
  );
}

function entryNamed(name: string): Entry | null {
  return readEntry(name, unstored.get(name) ?? null) ?? storedEntry(name);
}

export function savedEntries(): Entry[] {
  const stored = withStorage((storage) => Object.keys(storage), [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unstored.keys()])].sort().flatMap((name) => entryNamed(name) ?? []);
}

export function loadCount(board: FullBoard): SavedCount | null {
  const entry = entryNamed(boardQuery(board));
  return entry && "count" in entry ? entry.count : null;
}

/** Whether the progress will survive a reload. It never replaces more progress, such as another tab's. */
export function saveCount(board: FullBoard, checkpoint: string, seconds: number): boolean {
  const name = boardQuery(board);
  const text = JSON.stringify({ version: VERSION, checkpoint, seconds });
  const before = storedEntry(name);
  unstored.set(name, text);
  if (before && "problem" in before) return false;
  const isAhead = !before || before.count.fraction <= decode(name, text).fraction;
  return withStorage((storage) => {
    if (isAhead) storage.setItem(PREFIX + name, text);
    unstored.delete(name);
    return true;
  }, false);
}

export function discardEntry(name: string): void {
  unstored.delete(name);
  withStorage((storage) => storage.removeItem(PREFIX + name), undefined);
}
