// `nqueens merge FILE...`.

import { type CheckpointInfo, countAsync, inspectCheckpoint, mergeCheckpoints } from "nqueens-wasm";
import type { Arguments } from "./arguments.js";
import { CHECKPOINT_MEGABYTES, openCheckpoint, unusable } from "./checkpoint-file.js";
import { printCount } from "./count.js";
import { readText, requireEmpty } from "./input.js";
import { messageOf } from "./output.js";

const MOST_RANGES_SHOWN = 50;

interface Part {
  name: string;
  text: string;
}

/** The library speaks of "checkpoint 3 of 16". Here that is a file. */
function merge(parts: Part[]): string {
  try {
    return mergeCheckpoints(parts.map((part) => part.text));
  } catch (cause) {
    const message = messageOf(cause).replace(
      /^checkpoint (\d+) of \d+/,
      (whole, i) => parts[i - 1]?.name ?? whole,
    );
    throw new Error(message, { cause });
  }
}

/** Adds to what the file already holds, so that nothing in it is lost. */
async function mergeInto(name: string, parts: Part[]): Promise<string> {
  const file = await openCheckpoint(name);
  try {
    const merged = merge(file.saved === undefined ? parts : [...parts, { name, text: file.saved }]);
    try {
      file.save(merged);
    } catch (cause) {
      throw unusable(name, cause);
    }
    return merged;
  } finally {
    file.close();
  }
}

/** "2, 5-7", from ranges that end just past their last number. */
function listRanges(ranges: [number, number][]): string {
  const shown = ranges
    .slice(0, MOST_RANGES_SHOWN)
    .map(([from, to]) => (to - from > 1 ? `${from}-${to - 1}` : from));
  return (
    shown.join(", ") +
    (ranges.length > shown.length ? ` and ${ranges.length - shown.length} more ranges` : "")
  );
}

function describeMissing(merged: CheckpointInfo, parts: Part[]): string {
  const counts = new Set(parts.map((part) => inspectCheckpoint(part.text).shard?.count));
  const [count] = counts;
  if (count === undefined || counts.size > 1) return `missing units: ${listRanges(merged.missing)}`;
  const ranges: [number, number][] = [];
  for (const index of merged.missingShards(count)) {
    const last = ranges.at(-1);
    if (last?.[1] === index) last[1]++;
    else ranges.push([index, index + 1]);
  }
  return `missing or unfinished shards of ${count}: ${listRanges(ranges)}`;
}

export async function mergeCommand(args: Arguments): Promise<void> {
  const parts: Part[] = [];
  for (const name of args.files) parts.push({ name, text: await readText(name, CHECKPOINT_MEGABYTES) });
  const resume = args.checkpoint === undefined ? merge(parts) : await mergeInto(args.checkpoint, parts);
  const merged = inspectCheckpoint(resume);
  const { board, unitsDone, units } = merged;
  if (!merged.complete) {
    const covered = `the files cover ${unitsDone} of the ${units} units of n = ${board.n}`;
    const saved = args.checkpoint === undefined ? "" : ` (saved in ${args.checkpoint})`;
    throw new Error(`no total yet: ${covered}${saved}; ${describeMissing(merged, parts)}`);
  }
  const { fundamental, workers } = args;
  if (fundamental) requireEmpty(board);
  await printCount(board, await countAsync(board, { resume, fundamental, workers }), args);
}
