// Results go to standard output, and everything else to standard error.

import { getSystemErrorMap } from "node:util";

const BUFFER_LENGTH = 1 << 16;

/** A system error without its code, call and path: "no such file or directory". */
export function messageOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

function stderr(): NodeJS.WriteStream {
  // A closed terminal is no reason to lose a count.
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => undefined);
  return process.stderr;
}

/** Replaces the terminal's last line, with no line break. */
export function showStatus(text: string): void {
  stderr().write(`\r${text}\x1b[K`);
}

/** One line. File names and contents may be quoted in it, so their control characters are taken out. */
export function note(message: string): void {
  if (stderr().isTTY) showStatus("");
  stderr().write(`nqueens: ${message.replace(/\p{Cc}+/gu, " ")}\n`);
}

function onOutputError(error: NodeJS.ErrnoException): never {
  if (error.code === "EPIPE") process.exit(0); // The reader, such as `head`, has all that it wants.
  note(`cannot write the output: ${messageOf(error)}`);
  process.exit(1);
}

/** Resolves once the text is written, so a slow reader slows the search instead of filling memory. */
export function print(text: string): Promise<void> {
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", onOutputError);
  return new Promise((resolve) =>
    process.stdout.write(text, (error) => (error ? onOutputError(error) : resolve())),
  );
}

/** Prints texts as they come: in large writes when they come fast, and without delay when they do not. */
export async function printEach(texts: AsyncIterable<string>): Promise<void> {
  let buffer = "";
  let timer: NodeJS.Timeout | undefined;
  const flush = (): Promise<void> => {
    clearTimeout(timer);
    timer = undefined;
    const text = buffer;
    buffer = "";
    return print(text);
  };
  for await (const text of texts) {
    buffer += text;
    if (buffer.length >= BUFFER_LENGTH) await flush();
    else timer ??= setTimeout(() => void flush(), 20);
  }
  await flush();
}
