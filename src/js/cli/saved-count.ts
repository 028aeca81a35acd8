// A count that resumes from, and saves to, a checkpoint file.

import type { ResumeOptions } from "nqueens-wasm";
import { openCheckpoint, unusable } from "./checkpoint-file.js";
import { Interrupted, interruptibly } from "./interrupt.js";
import { messageOf, note } from "./output.js";

type Count = (options: ResumeOptions & { signal: AbortSignal }) => Promise<bigint>;

/**
 * The first save comes before any work, and must succeed. A later failure, such as a full disk, does
 * not stop the count: its work is still in memory, and the next save may succeed.
 */
export async function countSaving(
  name: string,
  shard: ResumeOptions["shard"],
  count: Count,
): Promise<bigint> {
  const file = await openCheckpoint(name, shard);
  let hasStarted = false;
  let unsaved: string | undefined;

  function onCheckpoint(checkpoint: string): void {
    try {
      file.save(checkpoint);
      if (unsaved) note(`saving to ${name} works again`);
      hasStarted = true;
      unsaved = undefined;
    } catch (cause) {
      if (!hasStarted) throw unusable(name, cause);
      if (!unsaved) note(`cannot save to ${name}: ${messageOf(cause)}; the count goes on, and keeps trying`);
      unsaved = checkpoint;
    }
  }

  try {
    return await interruptibly((signal) => count({ resume: file.saved, onCheckpoint, signal }));
  } catch (error) {
    if (error instanceof Interrupted && !unsaved)
      error.message += `; saved in ${name}, so the same command resumes`;
    const isMisfit = !hasStarted && error instanceof RangeError && error.message.includes("checkpoint");
    throw isMisfit ? unusable(name, error) : error;
  } finally {
    file.close();
    if (unsaved) {
      note(`${name} lacks the latest work. To keep it, put this checkpoint in a file: ${unsaved}`);
      process.exitCode = 1;
    }
  }
}
