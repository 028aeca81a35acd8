// Spells a stream with a letter for each of its commonest bytes, and runs of two or three.

import { FIRST_LETTER, WORDS } from "./unpack.mjs";

const RUNS = 40;
/** A word that is used less often does not repay its place in the list. */
const LEAST_USES = { run: 100, word: 8 };
/** A string would need two characters for this letter. */
const BACKSLASH = "\\".charCodeAt(0) - FIRST_LETTER;

/** A word is a number: its bytes, the first lowest, below a 1. */
const bitsOf = (/** @type {number} */ word) => 31 - Math.clz32(word);

/** @param {number} first @param {number} second @returns {number} 0 if they are too long for one word */
function joined(first, second) {
  return bitsOf(first) + bitsOf(second) > 24 ? 0 : first + ((second - 1) << bitsOf(first));
}

/** @param {number[]} words @param {number} least uses @returns {number[]} the commonest first */
function common(words, least) {
  /** @type {Map<number, number>} */
  const uses = new Map();
  for (const word of words) uses.set(word, (uses.get(word) ?? 0) + 1);
  const ranked = [...uses].filter(([word, count]) => word > 0 && count >= least).sort((a, b) => b[1] - a[1]);
  return ranked.map(([word]) => word);
}

/** Joins the commonest two neighbours into one word, again and again. @param {number[]} bytes */
function intoWords(bytes) {
  let words = bytes.map((byte) => 256 + byte);
  for (let round = 0; round < RUNS; round++) {
    const pairs = words.slice(1).map((second, i) => joined(words[i], second));
    const [run] = common(pairs, LEAST_USES.run);
    if (!run) break;
    const fewer = [];
    for (let i = 0; i < words.length; i++) {
      if (pairs[i] === run) words[++i] = run;
      fewer.push(words[i]);
    }
    words = fewer;
  }
  return words;
}

/**
 * @param {number[]} bytes
 * @returns {{text: string, steps: number[]}}
 */
export function spell(bytes) {
  const words = intoWords(bytes);
  const list = common(words, LEAST_USES.word).slice(0, WORDS - 1);
  list.sort((a, b) => a - b);
  if (list.length > BACKSLASH) list.splice(BACKSLASH, 0, list[BACKSLASH - 1]);
  const letter = (/** @type {number} */ number) => String.fromCharCode(FIRST_LETTER + number);
  /** @param {number} word @returns {string} */
  const letters = (word) => {
    if (list.includes(word)) return letter(list.indexOf(word));
    const byte = word & 255;
    if (bitsOf(word) > 8) return letters(256 + byte) + letters(word >> 8);
    return letter(WORDS + Math.floor(byte / WORDS)) + letter(byte % WORDS);
  };
  return { text: words.map(letters).join(""), steps: list.map((word, i) => word - (list[i - 1] ?? 0)) };
}
