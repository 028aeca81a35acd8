// Keeps a second run off a checkpoint that is in use, and never keeps out the run after a crash.
//
// The holder touches its lock file a few times a second. A lock is abandoned if its process is gone
// or, where that cannot be told (another machine, a reused process id), if the touching has stopped.

import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { hiddenSibling, ifPresent, temporaryPath } from "./files.js";

const MILLISECONDS_BETWEEN_TOUCHES = 250;
/** Longer than the coarsest file times, which step by two seconds. */
const SILENCE_MILLISECONDS = 3000;

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Watches for a change, since two machines' clocks need not agree. */
async function isTouched(path: string): Promise<boolean> {
  const time = (): number | undefined => ifPresent(() => statSync(path).mtimeMs);
  const before = time();
  for (let waited = 0; waited < SILENCE_MILLISECONDS; waited += 50) {
    await sleep(50);
    const now = time();
    if (now !== before || now === undefined) return now !== undefined;
  }
  return false;
}

/** Locks a file, and returns the function that unlocks it. */
export async function lock(file: string): Promise<() => void> {
  const path = hiddenSibling(file, "lock");
  const owner = (): string | undefined => ifPresent(() => readFileSync(path, "utf8"));
  const self = `${process.pid} ${hostname()}\n`;

  const previous = owner();
  if (previous !== undefined) {
    const [, pid = "0", host] = /^(\d+) (.*)/.exec(previous) ?? [];
    if ((host !== hostname() || isRunning(Number(pid))) && (await isTouched(path))) {
      throw new Error(`another run is using it${host ? ` (process ${pid} on ${host})` : ""}`);
    }
    for (const leftover of [temporaryPath(file, Number(pid)), path]) rmSync(leftover, { force: true });
  }
  try {
    writeFileSync(path, self, { flag: "wx" });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "EEXIST")
      throw new Error("another run is using it", { cause });
    if (owner() === "") rmSync(path); // The disk had room for its name alone.
    throw cause;
  }

  const ifHeld = (action: () => void): void => {
    try {
      if (owner() === self) action();
    } catch {
      // The lock then looks abandoned, which costs no work. Trouble with the disk shows when saving.
    }
  };
  const timer = setInterval(
    () => ifHeld(() => utimesSync(path, new Date(), new Date())),
    MILLISECONDS_BETWEEN_TOUCHES,
  );
  return () => {
    clearInterval(timer);
    ifHeld(() => rmSync(path));
  };
}
