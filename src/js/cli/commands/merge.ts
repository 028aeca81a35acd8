import { countAsync, inspectCheckpoint } from "nqueens-wasm";
import { requireEmpty } from "../boards.js";
import type { Command } from "../command.js";
import { Failure } from "../failure.js";
import { WORK_FLAGS } from "../flags.js";
import { print, toJson } from "../output.js";
import { withProgress } from "../progress.js";
import { openCheckpoint, unusable } from "../saving/checkpoint-file.js";
import { coverageOf, describeMissing } from "../saving/coverage.js";
import { mergeParts, type Part, readParts } from "../saving/parts.js";
import { checkedTotal } from "../total.js";

/** Adds to what the file already holds, so that nothing in it is lost. */
async function mergeInto(name: string, parts: Part[]): Promise<string> {
  const file = await openCheckpoint(name);
  try {
    const merged = mergeParts(file.saved ? [...parts, file.saved] : parts);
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

export const merge: Command = {
  usage: { "merge FILE...": "add up checkpoints, and print the total" },
  examples: ["merge a.json b.json"],
  flags: [...WORK_FLAGS, "fundamental", "checkpoint"],
  flagHelp: { checkpoint: "save the merged work, even if incomplete" },

  async run(operands, flags) {
    const { checkpoint, fundamental } = flags;
    const parts = await readParts(operands, "merge");
    const resume = checkpoint === undefined ? mergeParts(parts) : await mergeInto(checkpoint, parts);
    const merged = inspectCheckpoint(resume);
    const { board, unitsDone, units } = merged;
    if (!merged.complete) {
      const coverage = coverageOf(merged, parts);
      const covered = `the files cover ${unitsDone} of the ${units} units of n = ${board.n}`;
      const saved = checkpoint !== undefined && unitsDone > 0 ? ` (saved in ${checkpoint})` : "";
      throw new Failure(
        "ERR_MERGE_INCOMPLETE",
        `no total yet: ${covered}${saved}; ${describeMissing(coverage)}`,
        coverage,
      );
    }
    if (fundamental) requireEmpty(board);
    const total = await withProgress(`n = ${board.n}`, flags, (controls) =>
      countAsync(board, { resume, fundamental, ...controls }),
    );
    const { json } = checkedTotal(board, total, flags);
    await print(`${flags.json ? toJson(json) : total}\n`);
  },
};
