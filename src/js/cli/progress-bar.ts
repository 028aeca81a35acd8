// One line on a terminal's standard error, erased when the count ends.

import type { Progress } from "nqueens-wasm";
import { showStatus } from "./output.js";

/** Also the wait before the first drawing, so that quick counts show no bar. */
const MILLISECONDS_BETWEEN_DRAWINGS = 200;

function duration(exact: number): string {
  const seconds = Math.ceil(exact);
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit)) as [
    number,
    number,
    number,
  ];
  if (minutes === 0) return `${seconds} s`;
  if (hours === 0) return `${minutes} min ${seconds % 60} s`;
  return days === 0 ? `${hours} h ${minutes % 60} min` : `${days} d ${hours % 24} h`;
}

function render(label: string, { fraction, secondsLeft }: Progress, columns: number): string {
  const percent = (Math.floor(fraction * 1000) / 10).toFixed(1).padStart(5);
  const figures = `${percent}%${secondsLeft === null ? "" : `  ${duration(secondsLeft)} left`}`;
  const width = Math.min(30, columns - label.length - 30);
  const bar = width < 5 ? "" : ` [${"#".repeat(fraction * width).padEnd(width, "-")}]`;
  return `${label}${bar} ${figures}`.slice(0, columns - 1); // A line that wraps cannot be redrawn.
}

export async function withProgressBar<T>(
  label: string,
  work: (onProgress?: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work();
  let lastDrawing = performance.now();
  let isShown = false;
  try {
    return await work((progress) => {
      if (performance.now() - lastDrawing < MILLISECONDS_BETWEEN_DRAWINGS) return;
      lastDrawing = performance.now();
      isShown = true;
      showStatus(render(label, progress, process.stderr.columns || 80));
    });
  } finally {
    if (isShown) showStatus("");
  }
}
