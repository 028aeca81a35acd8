import { type Board, type Estimate, estimateCount } from "nqueens-wasm";
import { answerEach, largestCounted, readBoards } from "../boards.js";
import type { Command } from "../command.js";
import { refuse } from "../failure.js";
import { BOARD_FLAGS, type Flags, LARGEST_ESTIMATED, WORK_FLAGS } from "../flags.js";
import { print, toJson } from "../output.js";
import { withProgress } from "../progress.js";
import { timeByTrial } from "../trial.js";
import { rough, roughDuration } from "../words.js";

/** To three digits. The count itself may be past what a number holds. */
function describeSize(log10: number): string {
  if (log10 < 6) return String(Number((10 ** log10).toPrecision(3)));
  const [digits, carry] = (10 ** (log10 - Math.floor(log10))).toExponential(2).split("e");
  return `${digits}e${Math.floor(log10) + Number(carry)}`;
}

function describeEstimate({ log10, relativeError }: Estimate): string {
  if (log10 === -Infinity)
    return relativeError === 0 ? "no solution (proved)" : "no solution found (an estimate, and no proof)";
  const error = Number.isFinite(relativeError)
    ? `a standard error of ${rough(100 * relativeError)}%`
    : "no known error";
  return `about ${describeSize(log10)} solutions (an estimate, with ${error})`;
}

async function estimateSolutions(board: Required<Board>, flags: Flags): Promise<string> {
  const { seconds, seed } = flags;
  const estimate = await withProgress(`n = ${board.n}`, flags, (controls) =>
    estimateCount(board, { seconds, seed, ...controls }),
  );
  return flags.json ? toJson({ ...board, estimate }) : `${describeEstimate(estimate)}\n`;
}

async function estimateTime(board: Required<Board>, flags: Flags): Promise<string> {
  const estimate = await timeByTrial(board, flags);
  if (flags.json) return toJson({ ...board, shard: flags.shard ?? null, estimate });
  const { seconds, method, plan, trialN, bytes } = estimate;
  const trial = trialN === null ? "a short trial" : `a short trial of n = ${trialN}`;
  return `${seconds < 1 ? "under a second" : `about ${roughDuration(seconds)}`} on this machine${flags.device === "gpu" ? "'s GPU" : ""} (an estimate, from ${trial})
method ${method}, plan ${plan}, about ${rough(Math.ceil(bytes / 1e6))} MB a worker
`;
}

export const estimate: Command = {
  usage: {
    "estimate N": "estimate how long the count takes here",
    "estimate N --count": `estimate the number of solutions (N up to ${LARGEST_ESTIMATED})`,
  },
  examples: ["estimate 24", "estimate 100 --count"],
  flags: [...BOARD_FLAGS, ...WORK_FLAGS, "method", "plan", "shard", "device", "count", "seconds", "seed"],

  async run(operands, flags) {
    const stray = (flags.count ? ["method", "plan", "shard", "device"] : ["seed"]).find(
      (name) => name in flags,
    );
    if (stray) refuse(`--${stray} does not apply to estimate ${flags.count ? "with" : "without"} --count`);
    const boards = await readBoards(operands, flags, flags.count ? LARGEST_ESTIMATED : largestCounted(flags));
    await answerEach(boards, flags, async (board) =>
      print(await (flags.count ? estimateSolutions : estimateTime)(board, flags)),
    );
  },
};
