// `nqueens N` and `nqueens FROM..TO`.

import { type Board, countAsync } from "nqueens-wasm";
import type { Arguments } from "./arguments.js";
import { describeShard } from "./checkpoint-file.js";
import { readBoard } from "./input.js";
import { print } from "./output.js";
import { withProgressBar } from "./progress-bar.js";
import { countSaving } from "./saved-count.js";

function countBoard(
  board: Board,
  { method, fundamental, workers, shard, checkpoint }: Arguments,
): Promise<bigint> {
  return withProgressBar(`n = ${board.n}${shard ? `, ${describeShard(shard)}` : ""}`, (onProgress) => {
    const options = { method, fundamental, workers, shard, onProgress };
    if (checkpoint === undefined) return countAsync(board, options);
    return countSaving(checkpoint, shard, (saving) => countAsync(board, { ...options, ...saving }));
  });
}

/** The count is a string, since from n = 26 a JSON number would lose digits in most readers. */
function toJson(
  { n, queens = [], blocked = [] }: Board,
  count: bigint,
  { fundamental, shard }: Arguments,
): string {
  return JSON.stringify({ n, queens, blocked, fundamental, shard: shard ?? null, count: String(count) });
}

export function printCount(board: Board, count: bigint, args: Arguments): Promise<void> {
  return print(`${args.json ? toJson(board, count, args) : count}\n`);
}

/** Each row is printed as soon as it is known. */
async function printTable(args: Arguments): Promise<void> {
  const heading = args.fundamental ? "fundamental" : "solutions";
  const last = Math.max(...args.sizes);
  const width = Math.max(heading.length, last - 8); // A count gains less than a digit per step of n.
  const row = (n: number | string, count: bigint | string): string =>
    `${String(n).padStart(2)}  ${String(count).padStart(width)}\n`;

  await print(args.json ? "[\n" : row("n", heading));
  for (const n of args.sizes) {
    const count = await countBoard({ n }, args);
    await print(args.json ? `${toJson({ n }, count, args)}${n === last ? "\n]" : ","}\n` : row(n, count));
  }
}

export async function countCommand(args: Arguments): Promise<void> {
  if (args.isRange) return printTable(args);
  const board = await readBoard(args);
  await printCount(board, await countBoard(board, args), args);
}
