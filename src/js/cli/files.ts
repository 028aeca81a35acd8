// File operations that a crash cannot leave half done.

import { closeSync, fsyncSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The result of `read`, or undefined if its file does not exist. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Hidden, so that what a killed run leaves behind does not match `nqueens merge *`. */
export function hiddenSibling(file: string, suffix: string): string {
  return join(dirname(file), `.${basename(file)}.nqueens-${suffix}`);
}

export function temporaryPath(file: string, pid: number): string {
  return hiddenSibling(file, `${pid}.tmp`);
}

function flushed(descriptor: number, text?: string): void {
  try {
    if (text !== undefined) writeFileSync(descriptor, text);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** After a crash, a power cut or a full disk, the file holds either its old text or all of the new. */
export function replaceFile(file: string, text: string): void {
  const temporary = temporaryPath(file, process.pid);
  const mode = ifPresent(() => statSync(file).mode);
  try {
    flushed(openSync(temporary, "w", mode), text);
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
  try {
    flushed(openSync(dirname(file), "r"));
  } catch {
    // Windows and some network drives cannot flush a directory. The rename is atomic all the same.
  }
}
