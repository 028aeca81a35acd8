// The `nqueens` command: picks what to run, and turns its outcome into an exit status.

import { version } from "../../../package.json";
import { parseArguments, UsageError } from "./arguments.js";
import { listCommand, solveCommand } from "./boards.js";
import { countCommand } from "./count.js";
import { HELP } from "./help.js";
import { honourNohup, Interrupted } from "./interrupt.js";
import { mergeCommand } from "./merge.js";
import { messageOf, note, print } from "./output.js";

async function run(argv: string[]): Promise<void> {
  const args = parseArguments(argv);
  if (args === "help") return print(HELP);
  if (args === "version") return print(`${version}\n`);
  honourNohup();
  return { count: countCommand, solve: solveCommand, list: listCommand, merge: mergeCommand }[args.command](
    args,
  );
}

run(process.argv.slice(2)).catch((error: unknown) => {
  const isUsage = error instanceof UsageError;
  process.exitCode = isUsage ? 2 : 1;
  note(messageOf(error) + (isUsage ? " (see nqueens --help)" : ""));
  // Dying of the signal, rather than exiting, is what stops a shell's loop around this command.
  if (error instanceof Interrupted) process.kill(process.pid, error.signal);
});
