// Long work on the calling thread, in slices short enough to keep a page responsive.

import { pause } from "./host.js";

export const SLICE_MILLISECONDS = 8;

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw signal.reason;
}

/** Returns a function to await between steps. It pauses once a slice is used up, and throws on abort. */
export function pacer(signal: AbortSignal | undefined): () => Promise<void> {
  let sliceEnd = performance.now() + SLICE_MILLISECONDS;
  return async () => {
    if (performance.now() >= sliceEnd) {
      await pause();
      sliceEnd = performance.now() + SLICE_MILLISECONDS;
    }
    throwIfAborted(signal);
  };
}
