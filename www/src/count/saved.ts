// The progress of long counts, with one entry in localStorage for each. Every later release must read
// these entries; docs/page.md gives the format.

import { inspectCheckpoint, type Plan } from "nqueens-wasm";
import { explain, fieldsOf } from "../ui/errors.js";
import { Observable } from "../ui/observable.js";
import { withStorage } from "../ui/storage.js";
import { type Target, targetOf } from "./target.js";

const PREFIX = "nqueens-wasm:count:";
const VERSION = 1;
const DAMAGED = "It is damaged.";

export interface Stored {
  checkpoint: string;
  /** Time spent counting in this browser. */
  seconds: number;
  /** The share of the count that came from a file, and took an unknown time. */
  untimed?: number;
}

export interface SavedCount extends Stored {
  target: Target;
  plan: Plan;
  /** The share of the target's units that is done. */
  fraction: number;
  complete: boolean;
}

/**
 * An entry that is damaged, or from a newer page, stays where it is until the visitor discards it. New work on
 * its count is saved beside it. So a key is the count's name, followed where need be by `&copy=2` or the like.
 */
export type Entry = { key: string } & ({ count: SavedCount } | { problem: string });

/** Changes whenever an entry does, in this tab or in another. */
export const savedRevision = new Observable(0);

/** Entries that storage refused. They still serve Stop and Continue until the tab closes. */
const unstored = new Map<string, string>();
/** Entries as last read. A checkpoint can be 200 KB, too much to check again at each move of the slider. */
const decoded = new Map<string, { text: string; entry: Entry }>();
/** The text that this tab saved last, which needs no checking before it is replaced. */
let lastSaved: string | undefined;

export function describeStored(stored: Stored): SavedCount {
  const info = inspectCheckpoint(stored.checkpoint);
  const complete = info.unitsLeft === 0;
  const fraction = complete ? 1 : (info.unitsAsked - info.unitsLeft) / info.unitsAsked;
  return { ...stored, target: targetOf(info), plan: info.plan, complete, fraction };
}

function nameIn(key: string): string {
  return key.replace(/&copy=\d+$/, "");
}

function decode(key: string, text: string): Entry {
  try {
    const { version, checkpoint, seconds, untimed } = JSON.parse(text) as Record<string, unknown>;
    if (typeof version === "number" && version > VERSION)
      return { key, problem: "A newer version of the page saved it." };
    if (version !== VERSION || typeof checkpoint !== "string" || typeof seconds !== "number" || seconds < 0)
      return { key, problem: DAMAGED };
    const count = describeStored({ checkpoint, seconds, untimed: Number(untimed) || undefined });
    return count.target.name === nameIn(key)
      ? { key, count }
      : { key, problem: "It belongs to another count." };
  } catch (error) {
    return { key, problem: fieldsOf(error).code === "ERR_CHECKPOINT_NEWER" ? explain(error) : DAMAGED };
  }
}

function textAt(key: string): string | null {
  return unstored.get(key) ?? withStorage((storage) => storage.getItem(PREFIX + key), null);
}

function entryAt(key: string): Entry | null {
  const text = textAt(key);
  if (text === null) return null;
  let known = decoded.get(key);
  if (known?.text !== text) decoded.set(key, (known = { text, entry: decode(key, text) }));
  return known.entry;
}

function countAt(key: string): SavedCount | null {
  const entry = entryAt(key);
  return entry && "count" in entry ? entry.count : null;
}

function isReadable(key: string): boolean {
  return textAt(key) === lastSaved || countAt(key) !== null;
}

function allKeys(): string[] {
  const stored = withStorage((storage) => Object.keys(storage), [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unstored.keys()])].sort(
    new Intl.Collator("en", { numeric: true }).compare,
  );
}

function keysOf(name: string): string[] {
  return allKeys().filter((key) => nameIn(key) === name);
}

/** The key of the count's readable entry, or else the first that is free. */
function keyFor(name: string): string {
  const taken = keysOf(name);
  let free = name;
  for (let copy = 2; taken.includes(free); copy++) free = `${name}&copy=${copy}`;
  return taken.find(isReadable) ?? free;
}

function announceChange(): void {
  savedRevision.set(savedRevision.get() + 1);
}

/** All entries, but for that of the count named. */
export function savedEntries(except: string | null): Entry[] {
  const omitted = except && keyFor(except);
  return allKeys().flatMap((key) => (key === omitted ? [] : (entryAt(key) ?? [])));
}

export function loadCount(name: string): SavedCount | null {
  return countAt(keyFor(name));
}

export function hasEntry(key: string): boolean {
  return textAt(key) !== null;
}

export function hasUnreadableEntry(name: string): boolean {
  return !keysOf(name).every(isReadable);
}

/** Whether a reload would lose the count's progress, because storage has refused it. */
export function isUnstored(name: string): boolean {
  return unstored.has(keyFor(name));
}

/** Saves a count's progress. It never replaces more progress, such as another tab's. */
export function saveCount(name: string, { checkpoint, seconds, untimed }: Stored): void {
  const key = keyFor(name);
  const earlier = textAt(key) === lastSaved ? null : countAt(key);
  if (earlier && earlier.fraction > describeStored({ checkpoint, seconds }).fraction) return;
  const text = JSON.stringify({ version: VERSION, checkpoint, seconds, untimed });
  lastSaved = text;
  unstored.set(key, text);
  withStorage((storage) => {
    storage.setItem(PREFIX + key, text);
    unstored.delete(key);
  }, undefined);
  announceChange();
}

export function discardEntry(key: string): void {
  unstored.delete(key);
  decoded.delete(key);
  withStorage((storage) => storage.removeItem(PREFIX + key), undefined);
  announceChange();
}

export function discardCount(name: string): void {
  discardEntry(keyFor(name));
}

/** Follows other tabs' changes to the entries. */
export function mountSaved(): void {
  window.addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX)) announceChange();
  });
}
