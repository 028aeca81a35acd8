// One run of a count: it takes up what is saved, saves as it goes, and adds to the measurements.

import { countAsync, type DeviceChoice, type GpuInfo } from "nqueens-wasm";
import { boardQuery } from "../board/link.js";
import { type FullBoard, isEmpty } from "../board/model.js";
import type { FinishedCount } from "../state.js";
import { occupy } from "../ui/activity.js";
import { formatTime } from "../ui/format.js";
import { nameDevices } from "./device.js";
import { ESTIMATING } from "./estimate.js";
import { record } from "./measurements.js";
import { AUTO_START_SECONDS, type Forecast, learnPace, secondsLeft } from "./pace.js";
import { discardEntry, loadCount, saveCount } from "./saved.js";

/** A count that began by itself is saved only once it has run this long. */
const WORTH_SAVING_SECONDS = 2;
/** Storage holds the main thread and wears the disk, so a larger checkpoint is saved less often. */
const BYTES_PER_SECOND = 20_000;

export interface Run {
  expected: Forecast;
  asked: boolean;
  device: DeviceChoice;
  signal: AbortSignal;
  onProgress: (fraction: number, secondsLeft: number) => void;
  onSave: (stored: boolean) => void;
  onDevice: (gpu: GpuInfo | null) => void;
  onWarning: (warning: Error) => void;
}

export async function countAndSave(
  board: FullBoard,
  { expected, asked, device, signal, onProgress, onSave, onDevice, onWarning }: Run,
): Promise<FinishedCount & { timeTaken: string; devices: string }> {
  const saved = loadCount(board);
  const { untimed } = saved ?? {};
  const began = performance.now();
  const elapsed = (): number =>
    (saved?.seconds ?? 0) + (saved?.complete ? 0 : (performance.now() - began) / 1000);
  let checkpoint: string | undefined;
  let nextSave = 0;
  let beside = new Set<string>();
  let gpuUsed = null as GpuInfo | null;

  // The time left follows the speed since the run began, or since a GPU joined or left it.
  let done = saved?.fraction ?? 0;
  let since = { seconds: elapsed(), fraction: done };
  const promised = {
    ...expected,
    seconds: saved && done < 1 ? secondsLeft(expected, saved) / (1 - done) : expected.seconds,
  };
  const left = (): number =>
    secondsLeft(promised, { fraction: done, seconds: elapsed() - since.seconds, untimed: since.fraction });

  function save(): void {
    if (!checkpoint || saved?.complete || !(asked || saved || elapsed() >= WORTH_SAVING_SECONDS)) return;
    nextSave = elapsed() + checkpoint.length / BYTES_PER_SECOND;
    onSave(saveCount(board, { checkpoint, seconds: elapsed(), untimed }));
  }

  // Being hidden is the last that a closing tab can rely on hearing.
  document.addEventListener("visibilitychange", save);
  const total = await occupy("the count", (activity) =>
    countAsync(board, {
      resume: saved?.checkpoint,
      device,
      signal,
      onWarning,
      onDevice: (gpu) => {
        gpuUsed ??= gpu;
        since = { seconds: elapsed(), fraction: done };
        // A GPU finishes many units in the time that a thread takes for one.
        promised.unitSeconds = gpu ? 0 : expected.unitSeconds;
        onDevice(gpu);
      },
      onProgress: ({ fraction }) => {
        done = fraction;
        onProgress(fraction, left());
      },
      onCheckpoint: (text) => {
        checkpoint = text;
        if (elapsed() >= nextSave) save();
      },
    }).finally(() => {
      beside = activity.beside;
      document.removeEventListener("visibilitychange", save);
      save();
    }),
  );
  const seconds = elapsed();

  // A quick count is cheaper to repeat than to keep. A slow one stays, in case nobody was watching.
  if (!saved?.complete && !untimed && seconds <= AUTO_START_SECONDS && loadCount(board))
    discardEntry(boardQuery(board));
  if (!saved && isEmpty(board)) {
    record(board.n, total, beside.size === 0 && !gpuUsed ? { method: expected.method, seconds } : undefined);
    // An estimate beside a count is brief, and is itself a sign that the pace is wrong.
    if (!gpuUsed && [...beside].every((name) => name === ESTIMATING))
      learnPace(board, expected.method, seconds);
  }

  let timeTaken = `Counted ${saved?.complete ? "earlier, " : ""}in ${formatTime(seconds)}.`;
  if (untimed)
    timeTaken =
      untimed < 1
        ? `Finished from a checkpoint file in ${formatTime(seconds)}.`
        : "Read from a checkpoint file.";
  return { total, checkpoint, timeTaken, devices: nameDevices(device, gpuUsed) };
}
