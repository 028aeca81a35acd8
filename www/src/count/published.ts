// Sequence A000170 of the On-Line Encyclopedia of Integer Sequences, from n = 1. The values stay
// inside this file: the page can ask whether a count of its own agrees, and nothing else.
const PUBLISHED = [
  1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624,
  4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440, 227514171973736,
];

export function matchesPublished(n: number, total: bigint): boolean {
  return String(PUBLISHED[n - 1]) === String(total);
}
