// The command line, checked in full before anything is read, written or counted.

import { parseArgs } from "node:util";
import type { Method, Notation, ParseOptions, Shard } from "nqueens-wasm";

export class UsageError extends Error {}

const OPTIONS = {
  board: { type: "string" },
  size: { type: "string" },
  base: { type: "string" },
  "queen-symbol": { type: "string" },
  "blocked-symbol": { type: "string" },
  "empty-symbol": { type: "string" },
  fundamental: { type: "boolean" },
  method: { type: "string" },
  workers: { type: "string" },
  checkpoint: { type: "string" },
  shard: { type: "string" },
  format: { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

const READING = ["size", "base", "queen-symbol", "blocked-symbol", "empty-symbol"];
const ALLOWED = {
  count: ["board", ...READING, "fundamental", "method", "workers", "checkpoint", "shard", "json"],
  solve: ["board", ...READING, "format", "json"],
  list: ["board", ...READING, "fundamental", "format", "json"],
  merge: ["fundamental", "workers", "checkpoint", "json"],
};

type Command = keyof typeof ALLOWED;
type Values = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

export interface Arguments {
  command: Command;
  /** N, or each size of a range. Empty with `--board`, and for merge. */
  sizes: number[];
  isRange: boolean;
  /** The checkpoints to merge. */
  files: string[];
  board: string | undefined;
  reading: ParseOptions;
  fundamental: boolean;
  method: Method | undefined;
  workers: number | undefined;
  checkpoint: string | undefined;
  shard: Shard | undefined;
  format: Notation;
  json: boolean;
}

function refuse(message: string): never {
  throw new UsageError(message);
}

function integer(text: string, name: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  refuse(`${name} must be an integer from ${min} to ${max}, got ${JSON.stringify(text)}`);
}

function choice<T extends string>(text: string, name: string, choices: readonly T[]): T {
  return (
    choices.find((choice) => choice === text) ??
    refuse(`${name} must be one of ${choices.join(", ")}, got ${JSON.stringify(text)}`)
  );
}

function shard(text: string): Shard {
  const [, index = "", parts = ""] =
    /^(\d+)\/(\d+)$/.exec(text) ?? refuse(`--shard must be K/M, such as 3/16, got ${JSON.stringify(text)}`);
  const count = integer(parts, "M in --shard K/M", 1, 1_000_000);
  return { index: integer(index, "K in --shard K/M", 1, count), count };
}

function optional<T>(text: string | undefined, read: (text: string) => T): T | undefined {
  return text === undefined ? undefined : read(text);
}

function split(argv: string[]): { values: Values; positionals: string[] } {
  // Strict parsing would do these checks, but in messages of several lines that speak of its own API.
  const { values, positionals, tokens } = parseArgs({
    args: argv,
    options: OPTIONS,
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue, index } = token;
    if (/^-\d/.test(rawName)) refuse(`N cannot be negative, got ${argv[index]}`);
    if (!Object.hasOwn(OPTIONS, name)) refuse(`unknown option ${rawName}`);
    const takesValue = OPTIONS[name as keyof typeof OPTIONS].type === "string";
    if (!takesValue && value !== undefined) refuse(`${rawName} takes no value`);
    if (takesValue && (!value || (!inlineValue && /^--?[a-z]/.test(value))))
      refuse(`${rawName} needs a value`);
  }
  return { values: values as Values, positionals };
}

function readSizes(command: Command, [text, extra]: string[], values: Values): number[] {
  if (values.board !== undefined) {
    if (text !== undefined)
      refuse(`give N or --board, not both; --size sets the size of a board that does not say`);
    return [];
  }
  if (text === undefined) refuse("give N, such as 8, or --board FILE");
  if (command === "count" && !/^[\d.+]/.test(text)) {
    refuse(
      `expected N, FROM..TO, solve, list or merge, got ${JSON.stringify(text)}; a file goes after --board`,
    );
  }
  if (extra !== undefined) refuse(`unexpected argument ${JSON.stringify(extra)}`);
  const stray = READING.find((name) => name in values);
  if (stray) refuse(`--${stray} needs --board`);

  const size = (text: string): number => integer(text, "N", 0, command === "solve" ? 64 : 32);
  const range = /^(\d+)\.\.(\d+)$/.exec(text);
  if (!range || command !== "count") return [size(text)];
  const [from = 0, to = 0] = range.slice(1).map(size);
  if (from > to) refuse(`a range must go upwards, got ${text}`);
  const single = ["checkpoint", "shard"].find((name) => name in values);
  if (single) refuse(`--${single} is for one count, not a range`);
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

export function parseArguments(argv: string[]): Arguments | "help" | "version" {
  const { values, positionals } = split(argv);
  if (values.help) return "help";
  if (values.version) return "version";

  const command = Object.hasOwn(ALLOWED, positionals[0] ?? "") ? (positionals.shift() as Command) : "count";
  const stray = Object.keys(values).find((name) => !ALLOWED[command].includes(name));
  if (stray) refuse(`--${stray} does not apply to ${command}`);
  if (values.json && values.format) refuse("give --json or --format, not both");
  if (values.checkpoint === "-") refuse("--checkpoint needs a file's name, not -");
  if (command === "merge" && positionals.length === 0) refuse("merge needs at least one checkpoint file");

  return {
    command,
    sizes: command === "merge" ? [] : readSizes(command, positionals, values),
    isRange: command === "count" && positionals.some((text) => text.includes("..")),
    files: command === "merge" ? positionals : [],
    board: values.board,
    reading: {
      n: optional(values.size, (text) => integer(text, "--size", 0, 64)),
      base: optional(values.base, (text) => integer(text, "--base", 0, 1) as 0 | 1),
      symbols: {
        queen: values["queen-symbol"],
        blocked: values["blocked-symbol"],
        empty: values["empty-symbol"],
      },
    },
    fundamental: values.fundamental ?? false,
    method: optional(values.method, (text) => choice(text, "--method", ["auto", "backtrack", "join"])),
    workers: optional(values.workers, (text) => integer(text, "--workers", 1, 1024)),
    checkpoint: values.checkpoint,
    shard: optional(values.shard, shard),
    format: choice(values.format ?? "grid", "--format", ["grid", "list", "algebraic", "fen", "json"]),
    json: values.json ?? false,
  };
}
