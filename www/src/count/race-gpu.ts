// Times the GPU, for the charts.

import { countAsync } from "nqueens-wasm";
import { byId, element } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { sentence } from "../ui/format.js";
import { hasWebGpu, nameGpu } from "./device.js";
import { record } from "./measurements.js";

/** The first board timed. Smaller ones would time only the round trip to the card. */
export const FIRST_GPU_SIZE = 12;
/** The GPU drops out after a board that took this long, since no forecast knows the card. */
const LAST_SECONDS = 2;

export function isGpuRacing(): boolean {
  return byId("race-gpu", HTMLInputElement).checked;
}

/** Times one board, and resolves to whether the GPU should try the next size. Its failure leaves the others racing. */
export async function measureGpu(n: number, signal: AbortSignal): Promise<boolean> {
  const note = element("race-gpu-note");
  let began = performance.now();
  try {
    const total = await countAsync(n, {
      device: "gpu",
      signal,
      onDevice: (gpu) => {
        if (!gpu) return;
        began = performance.now();
        note.textContent = sentence(`timed on ${nameGpu(gpu)}, from the end of its self-check`);
      },
    });
    const seconds = (performance.now() - began) / 1000;
    signal.throwIfAborted();
    record(n, total, { method: "gpu", seconds });
    return seconds < LAST_SECONDS;
  } catch (error) {
    signal.throwIfAborted();
    note.textContent = explain(error);
    return false;
  }
}

export function mountGpuRace(): void {
  element("race-gpu-option").hidden = !hasWebGpu;
}
