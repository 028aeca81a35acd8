// Reads the files that the command is given.

import { createReadStream } from "node:fs";
import { type Board, parseBoard } from "nqueens-wasm";
import { type Arguments, UsageError } from "./arguments.js";
import { messageOf } from "./output.js";

function nameOf(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** Stops at the limit, so that a wrong file or an endless pipe is refused at once. */
export async function readText(path: string, megabytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === "-"
      ? process.stdin
      : createReadStream(path)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > megabytes * 1e6) throw new Error(`it is larger than ${megabytes} MB`);
    }
  } catch (cause) {
    throw new Error(`cannot read ${nameOf(path)}: ${messageOf(cause)}`, { cause });
  }
  return Buffer.concat(chunks).toString();
}

/** The library's messages name its options. Here they are flags. */
function withFlags(message: string): string {
  return message
    .replace(/the option n\b/, "--size")
    .replace("the option base", "--base")
    .replace(/(?:the option )?symbols\.(queen|blocked|empty)/g, "--$1-symbol");
}

export function requireEmpty({ queens, blocked }: Required<Board>): void {
  if (queens.length + blocked.length > 0) {
    throw new UsageError("--fundamental needs an empty board, with no queens or blocked squares");
  }
}

export async function readBoard({
  board: path,
  sizes: [n = 0],
  reading,
  fundamental,
}: Arguments): Promise<Required<Board>> {
  if (path === undefined) return { n, queens: [], blocked: [] };
  const text = await readText(path, 1);
  let board: Required<Board>;
  try {
    board = parseBoard(text, reading);
  } catch (cause) {
    const message = withFlags(messageOf(cause));
    throw cause instanceof SyntaxError ? new Error(`${nameOf(path)}: ${message}`) : new UsageError(message);
  }
  if (fundamental) requireEmpty(board);
  return board;
}
