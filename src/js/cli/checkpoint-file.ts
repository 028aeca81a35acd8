// The file behind `--checkpoint`.

import { accessSync, constants, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { inspectCheckpoint, type Shard } from "nqueens-wasm";
import { ifPresent, replaceFile } from "./files.js";
import { lock } from "./lock.js";
import { messageOf } from "./output.js";

/** Far more than any checkpoint needs. */
export const CHECKPOINT_MEGABYTES = 16;

export interface CheckpointFile {
  /** What the file held when it was opened, if it existed. */
  saved: string | undefined;
  /** On failure it throws, and the file is as it was. */
  save(checkpoint: string): void;
  close(): void;
}

export function describeShard(shard: Shard | null | undefined): string {
  return shard ? `shard ${shard.index}/${shard.count}` : "the whole count";
}

function read(path: string): string | undefined {
  const stats = ifPresent(() => statSync(path));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size > CHECKPOINT_MEGABYTES * 1e6) throw new Error("it is too large to be a checkpoint");
  return readFileSync(path, "utf8");
}

function requireShard(saved: string, shard: Shard | undefined): void {
  const [found, wanted] = [inspectCheckpoint(saved).shard, shard].map(describeShard);
  if (found !== wanted) throw new Error(`the checkpoint was made for ${found}, not for ${wanted}`);
}

export function unusable(name: string, cause: unknown): Error {
  return new Error(`cannot use ${name} as the checkpoint: ${messageOf(cause)}`, { cause });
}

/** Opens a new file, or a checkpoint of this shard. The library refuses one of another board. */
export async function openCheckpoint(name: string, shard?: Shard): Promise<CheckpointFile> {
  let close: (() => void) | undefined;
  try {
    // Saving renames a new file into place, which must not replace a symbolic link.
    const path = ifPresent(() => lstatSync(name)) ? realpathSync(name) : name;
    if (read(path) !== undefined) accessSync(path, constants.W_OK);
    close = await lock(path);
    const saved = read(path);
    if (saved !== undefined) requireShard(saved, shard);

    let expected = saved;
    const save = (checkpoint: string): void => {
      if ((read(path) ?? expected) !== expected) throw new Error("something else has changed it");
      replaceFile(path, `${checkpoint}\n`);
      expected = `${checkpoint}\n`;
    };
    return { saved, save, close };
  } catch (cause) {
    close?.();
    throw unusable(name, cause);
  }
}
