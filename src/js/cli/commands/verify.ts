import { type Audit, verifyCheckpoint } from "nqueens-wasm";
import type { Command } from "../command.js";
import { deviceOptions } from "../device.js";
import { Failure, toFailure } from "../failure.js";
import { DEVICE_FLAGS, type Flags, WORK_FLAGS } from "../flags.js";
import { print, toJson } from "../output.js";
import { withProgress } from "../progress.js";
import { sampleAcross } from "../sample.js";
import { byCount, listNames, type Part, readParts } from "../saving/parts.js";
import { checkedTotal } from "../total.js";
import { listRanges, percent } from "../words.js";

function describe({ info }: Part, { fraction, mismatches }: Audit): string[] {
  if (info.unitsDone === 0) return ["holds no finished work"];
  if (mismatches.length === 0) return [`ok, with ${percent(fraction)} of its work counted again`];
  return mismatches.map(
    ({ from, to, stored, counted }) =>
      `MISMATCH in units ${listRanges([[from, to]])}: stored ${stored}, counted ${counted}`,
  );
}

async function audit(part: Part, sample: number, flags: Flags): Promise<Audit> {
  const { name, text, info } = part;
  const device = flags.device === "gpu" && (await deviceOptions(flags));
  try {
    const result = await withProgress(name, flags, (controls) =>
      verifyCheckpoint(text, { sample, seed: flags.seed, ...device, ...controls }),
    );
    if (result.mismatches.length === 0 && info.complete) checkedTotal(info.board, info.partial, flags);
    return result;
  } catch (error) {
    throw toFailure(error).about(name);
  }
}

export const verify: Command = {
  usage: { "verify FILE...": "count saved work again, by another route" },
  examples: ["verify 22.json --sample 5%"],
  flags: [...WORK_FLAGS, "sample", "seed", ...DEVICE_FLAGS],

  async run(operands, flags) {
    const parts = await readParts(operands, "verify");
    const results = new Map<Part, Audit>();
    for (const ofOneCount of byCount(parts)) {
      await sampleAcross(ofOneCount, flags.sample ?? 1, flags.seed, async (part, sample) => {
        const result = await audit(part, sample, flags);
        results.set(part, result);
        if (!flags.json) for (const line of describe(part, result)) await print(`${part.name}: ${line}\n`);
        return result.fraction;
      });
    }
    const skipped = parts.filter((part) => !results.has(part));
    if (skipped.length > 0 && !flags.json) await print(`not in the sample: ${listNames(skipped)}\n`);

    const audits = parts.map((part) => ({
      file: part.name,
      fraction: 0,
      mismatches: [],
      ...results.get(part),
    }));
    const wrong = parts.filter((part) => results.get(part)?.mismatches.length);
    if (wrong.length > 0) {
      const files = wrong.map(({ name }) => name);
      throw new Failure("ERR_AUDIT_MISMATCH", `a second count disagrees with ${listNames(wrong)}`, {
        files,
        audits,
      });
    }
    if (flags.json) await print(`${toJson(audits)}\n`);
  },
};
