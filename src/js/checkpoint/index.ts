// The public functions on checkpoints.

import { show } from "../checks.js";
import { sizeOf } from "../parallel/backlog.js";
import type { CheckpointInfo } from "../types.js";
import { checkShard, readCheckpoint, requireBoard, writeCheckpoint } from "./format.js";
import { gapsIn, rangeOf, totalOf, unite } from "./spans.js";

/** Work is never counted twice: an overlap is resolved exactly, or refused. Pass the result as `resume`. */
export function mergeCheckpoints(checkpoints: readonly string[]): string {
  if (!Array.isArray(checkpoints)) {
    throw new TypeError(`checkpoints must be an array of strings, got ${show(checkpoints)}`);
  }
  const nameOf = (i: number): string => `checkpoint ${i + 1} of ${checkpoints.length}`;
  const all = Array.from(checkpoints, (text, i) => readCheckpoint(text, nameOf(i)));
  const [first] = all;
  if (!first) throw new RangeError("checkpoints must hold at least one checkpoint, got []");
  all.forEach((checkpoint, i) => {
    requireBoard(checkpoint, first.board, nameOf(i));
    if (checkpoint.plan !== first.plan || checkpoint.units !== first.units) {
      throw new RangeError(
        `${nameOf(i)} divides the count by plan ${checkpoint.plan}, but the first by ${first.plan}`,
      );
    }
  });
  return writeCheckpoint({ ...first, shard: null, done: unite(all.flatMap(({ done }) => done)) });
}

/** Says what a checkpoint holds, after the same checks as `resume`. */
export function inspectCheckpoint(checkpoint: string): CheckpointInfo {
  const { board, plan, units, shard, done } = readCheckpoint(checkpoint);
  const missing = gapsIn([0, units], done);
  return {
    board,
    plan,
    units,
    unitsDone: units - sizeOf(missing),
    partial: totalOf(done),
    complete: missing.length === 0,
    missing,
    shard,
    missingShards(count) {
      const indices = Array.from({ length: checkShard({ index: 1, count }).count }, (_, i) => i + 1);
      return indices.filter((index) => gapsIn(rangeOf({ index, count }, units), done).length > 0);
    },
  };
}
