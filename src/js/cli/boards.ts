// `nqueens solve` and `nqueens list`.

import { formatBoard, type Solution, solutionsAsync, solve } from "nqueens-wasm";
import type { Arguments } from "./arguments.js";
import { readBoard } from "./input.js";
import { print, printEach } from "./output.js";

export async function solveCommand(args: Arguments): Promise<void> {
  const solution = solve(await readBoard(args));
  if (args.json) await print(`${JSON.stringify(solution)}\n`);
  else if (solution) await print(`${formatBoard(solution, args.format)}\n`);
  if (!solution) throw new Error("this board has no solution");
}

async function* listing(
  solutions: AsyncIterable<Solution>,
  { json, format }: Arguments,
): AsyncIterable<string> {
  let isFirst = true;
  for await (const solution of solutions) {
    if (json) yield `${isFirst ? "[" : ","}\n${JSON.stringify(solution)}`;
    else yield `${format === "grid" && !isFirst ? "\n" : ""}${formatBoard(solution, format)}\n`;
    isFirst = false;
  }
  if (json) yield isFirst ? "[]\n" : "\n]\n";
}

export async function listCommand(args: Arguments): Promise<void> {
  await printEach(listing(solutionsAsync(await readBoard(args), { fundamental: args.fundamental }), args));
}
