// Links: to the page, with the parameters n, queens and blocked, or to a chess site, with a FEN.

import { show } from "../checks.js";
import { fail, type Token } from "./source.js";

/** A token that has yet to learn its line. Its value is its text, unless it has another. */
export type Piece = [type: Token["type"], text: string, value?: string];

const FEN_IN_LINK =
  /(?<![a-z\d])((?:[\dpnbrqk]{1,32}\/){3,}[\dpnbrqk]+)((?:[ _][wb](?:[ _][-\w]+)?)?)(?![a-z\d])/i;

/** Decodes the escapes of ASCII, which is all that a board needs. */
function decoded(text: string): string {
  return text.replace(/%([2-7][\da-f])|\+/gi, (_, hex = "20") =>
    String.fromCharCode(parseInt(hex as string, 16)),
  );
}

/** A link's path or parameter, as a note and the FEN that it may hold. */
function withFen(text: string): Piece[] {
  const [before, placement, fields, ...after] = decoded(text).split(FEN_IN_LINK);
  // A path such as /2024/5/1/3 is no FEN.
  const ranks = placement?.split("/") ?? [];
  if (!/q/i.test(ranks.join()) && ranks.some((rank) => Number(rank) !== ranks.length))
    return [["note", text]];
  if (!placement) return [["note", text]];
  return [
    ["note", before],
    ["open", "", "("],
    ["data", placement + fields, placement],
    ["close", ""],
    ["note", after.join("")],
  ];
}

/** The page's parameters become the object that they stand for, and the rest notes. */
export function readLink(link: string, line: number): Piece[] {
  const parts = link
    .replace(/[.,;]$/, "")
    .replaceAll("&amp;", "&")
    .split(/(?=[?&#])/);
  const fields: Piece[] = [];
  const others: Piece[] = [];
  for (const part of parts) {
    const [, key, value = ""] = /^[?&](n|queens|blocked)=(.*)/.exec(decoded(part)) ?? [];
    const wrong = value
      .split(/[\s,]+/)
      .find((word) => !(key === "n" ? /^\d+$/ : /^(?:[a-z]+\d+)?$/i).test(word));
    if (!key) others.push(...withFen(part));
    else if (wrong !== undefined) fail({ line }, `the link's ${key} cannot be ${show(wrong)}`);
    else if (key === "n") fields.push(["setting", part, `n=${value}`]);
    else
      fields.push(["word", `${key}=`], ["open", "["], ["data", value, value.toLowerCase()], ["close", "]"]);
  }
  if (fields.length === 0) return others;
  if (!fields.some(([type]) => type === "setting")) fields.push(["setting", "", "n=8"]);
  return [...others.slice(0, 1), ["open", "", "{"], ...fields, ["close", ""], ...others.slice(1)];
}
