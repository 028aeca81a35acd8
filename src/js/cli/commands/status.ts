import { describeCount, type ErrorFields, inspectCheckpoint, type Shard } from "nqueens-wasm";
import type { Command } from "../command.js";
import { print, toJson } from "../output.js";
import { type Coverage, coverageOf, describeMissing } from "../saving/coverage.js";
import { byCount, mergeParts, type Part, readParts } from "../saving/parts.js";
import { describeBoard, describeShard, percent, plural } from "../words.js";

interface Status extends Coverage {
  /** The files of shards that are under way, each with the share of its shard that is done. */
  unfinished: { file: string; shard: Shard; fraction: number }[];
}

function shareOfShard({ text, info: { board, plan, shard } }: Part): number {
  try {
    const left = describeCount(board, { shard, resume: text }).seconds;
    return left === 0 ? 1 : 1 - left / describeCount(board, { shard, plan }).seconds;
  } catch (error) {
    // A shard of a fundamental count has other bounds.
    if ((error as ErrorFields).option === "fundamental") return NaN;
    throw error;
  }
}

function statusOf(parts: Part[]): Status {
  const unfinished = parts
    .flatMap((part) =>
      part.info.shard ? { file: part.name, shard: part.info.shard, fraction: shareOfShard(part) } : [],
    )
    .filter(({ fraction }) => fraction < 1);
  return { ...coverageOf(inspectCheckpoint(mergeParts(parts)), parts), unfinished };
}

function describe(status: Status): string {
  const { plan, files, units, unitsDone, complete, unfinished } = status;
  return [
    `board: ${describeBoard(status)}`,
    `plan: ${plan}`,
    `done: ${percent(unitsDone / units)} (${unitsDone} of ${units} units, in ${plural(files.length, "file")})`,
    complete ? "nothing is missing; nqueens merge prints the total" : describeMissing(status),
    ...unfinished.map(
      ({ file, shard, fraction }) => `${file}: ${percent(fraction)} of ${describeShard(shard)}`,
    ),
    "",
  ].join("\n");
}

export const status: Command = {
  usage: { "status FILE...": "show what checkpoints hold and lack" },
  examples: ["status 22.json"],
  flags: [],

  async run(operands, { json }) {
    const counts = byCount(await readParts(operands, "status")).map(statusOf);
    await print(json ? `${toJson(counts)}\n` : counts.map(describe).join("\n"));
  },
};
