// The closed list of words that mean something to the reader. Any other word is reported, never guessed at.

import type { Label, Row, Token } from "./source.js";

function setOf(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

const QUEENS = setOf("queen queens q qs init placed solution solutions");
const BLOCKED = setOf(`block blocks blocked blocker blockers hole holes obstacle obstacles wall walls forbid
  forbidden reserved excluded removed banned prohibited disallowed unavailable barred broken closed damaged
  disabled illegal invalid restricted unusable`);
/** Squares under these are neither queens nor blocked. */
const DENIALS = setOf(`no not non never cannot t without except avoid remove undo unblocked free empty safe
  allowed available attacked threatened pawn pawns rook rooks knight knights bishop bishops king kings`);
/** Names of a board, or of its queens. */
const BOARDS = setOf(`board grid fen cols columns position puzzle case answer result input
  output out start given fixed clues pieces moves white black`);
/** Words that change no label's meaning. */
const FILLERS = setOf(`square squares cell cells field fields position positions spot spots coord coords
  coordinate coordinates pair pairs list set array string place put letting be is are at on of off out the my
  these following diags`);
/** Keys whose values cannot change a board: those of our own JSON, and of NumPy's arrays. */
const IDLE_KEYS = setOf(`fundamental shard count solved conflicts estimate plan units unitsdone complete
  missingunits shards missingshards unfinished files format version done checksum unfinishedparts countedby secondsspent secondsleft part halfturn quarterturn shape dtype`);

/** What ends a label and announces its value. */
const COLON = /(?:[:=]|<-|[=-]>|\bbe|\d[.)]|\s-)[\s"'`*]*$/;

function isKnown(word: string): boolean {
  return [QUEENS, BLOCKED, DENIALS, BOARDS, FILLERS].some((set) => set.has(word));
}

export function wordsOf(text: string): string[] {
  const spaced = text.replace(/\bno\W{0,2}\d/gi, "").replace(/(?<=[a-z])(?=[A-Z][a-z])/g, " ");
  return spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
}

export function hasColon({ text }: { text: string }): boolean {
  return COLON.test(text.slice(-40));
}

/** The sense of one phrase. A title may use any word in passing, as "Wall Street puzzle" does. */
function senseOfPhrase(phrase: string, isTitle: boolean): Label["sense"] {
  const words = wordsOf(phrase.replace(/\b(?:n|\d+|eight)[- ]?queens|queens (?:problem|puzzle)/gi, "puzzle"));
  const at = words.findLastIndex((word) => BLOCKED.has(word));
  const hasQueens = words.some((word) => QUEENS.has(word));
  const isDenied = words.some((word) => DENIALS.has(word));
  const areFillers = (some: string[]): boolean => some.every((word) => FILLERS.has(word));
  if (at < 0) {
    const speaksOfSquares = /^(?:queens?|squares|cells|fields|positions|on|at|here)$/.test(
      words.at(-1) ?? "",
    );
    if (isDenied && (!isTitle || speaksOfSquares || words.every((word) => DENIALS.has(word))))
      return "denied";
    return words.at(-1) === "diags" ? "diags" : hasQueens ? "queens" : undefined;
  }
  if (isDenied) return isTitle && /^(?:no|without)$/.test(words[at - 1] ?? "") ? undefined : "denied";
  const isLast = areFillers(words.slice(at + 1));
  if (!isTitle) return isLast && !hasQueens && !words.includes("with") ? "blocked" : "unclear";
  if (isLast && areFillers(words.slice(0, at)) && !/^\W*block \d/i.test(phrase)) return "blocked";
  const isMentioned = words.includes("blocked") || (isLast && (at === 0 || /(?:s|ed|en)$/.test(words[at])));
  return isMentioned ? "unclear" : undefined;
}

/** Reads words by their last phrase that has a sense. A title stands on a line of its own. */
export function readLabel(tokens: Token[], isTitle = false): Label {
  const whole = tokens.map((token) => token.text).join("");
  const text = whole.slice(-300).trim();
  const label: Label = { tokens, text, line: tokens[0]?.line ?? 0, words: wordsOf(text) };
  if (label.words.length === 0) return label;
  // "Blocked: none", and a legend such as "Q = queen", say nothing of the squares below.
  const phrases = text
    .replace(/[\p{L} ]+\W{0,3}[:=]\s*(?:none|null|0|-|\[\])(?![\w(])|(?<!\S)\S ?= ?\p{L}{4,}/giu, "")
    .split(/[:=,;]|\. /);
  const senses = phrases.map((phrase, i) => senseOfPhrase(phrase, isTitle && i === phrases.length - 1));
  const isForbiddenFact = /(?::-\s*|(?:^|[\s.])-)[a-z]+$/.test(whole.slice(-40));
  label.sense = isForbiddenFact ? "denied" : senses.findLast(Boolean);
  return label;
}

export const NO_LABEL = readLabel([]);

/** The name that it gives: "queens" in `"queens":` and in `letting queens be`. */
export function keyOf({ words }: Label): string {
  return words.findLast((word) => word !== "be") ?? "";
}

/** Whether it has no word from outside the list. */
export function isPlain({ words }: Label): boolean {
  return words.every(isKnown);
}

/** Whether it says "queens" or "blocked" and no more, so that nothing in it is left to report. */
export function isExact(label: Label): boolean {
  return label.sense !== undefined && !/\d|solution/i.test(label.text) && isPlain(label);
}

/** Whether it announces a board or a part of one, as "Solution 2:" and "blocked =" do. */
export function namesBoard(label: Label): boolean {
  const isName = (word: string): boolean => QUEENS.has(word) || BOARDS.has(word) || word === "diags";
  return hasColon(label) && (label.sense === "blocked" || [label.words[0], keyOf(label)].some(isName));
}

/** Whether it names one square of many, as `queen(1,2)` and "Queen 3 placed at" do. */
export function namesOne(row: Row): boolean {
  const { words, sense } = row.label;
  return (
    sense !== undefined &&
    (isFact(row) || words.some((word) => /^(?:queen|hole|block|obstacle|wall)$/.test(word)))
  );
}

/** Whether the row is a fact of ASP or Prolog, such as queen(1,2). */
export function isFact({ label, bracket, text }: Row): boolean {
  return (
    bracket === "(" &&
    /^[a-z]\w*$/.test(label.tokens.at(-1)?.text ?? "") &&
    !label.text.includes("=") &&
    /^\d+, ?\d+$/.test(text)
  );
}

export function isIdleKey(text: string): boolean {
  return IDLE_KEYS.has(/(\w+)\W*$/.exec(text.slice(-40))?.[1]?.toLowerCase() ?? "");
}

export function mentionsBlocked(text: string): boolean {
  return wordsOf(text).some((word) => BLOCKED.has(word));
}
