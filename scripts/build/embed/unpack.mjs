// Gives back the binary that `embed` spelled. This file becomes part of the package.

/** The streams that are read in a way of their own. Whatever is no part of an instruction is plain. */
export const LOCAL = 0;
export const OPCODE = 2;
export const PLAIN = 7;

/** In place of an opcode: the next byte of that stream counts the plain ones that follow. */
export const ESCAPE = 255;

/** From this character on, so many letters stand for words. The three after them begin a rare byte. */
export const FIRST_LETTER = 35;
export const WORDS = 89;

/**
 * @param {number[][]} grammar for each state: its stream, then pairs of a first byte and the state that it
 *   leads to. Lower bytes lead to `OPCODE`.
 * @returns {Uint8Array} the next state, at 256 × state + byte
 */
export function transitions(grammar) {
  const table = new Uint8Array(256 * grammar.length).fill(OPCODE);
  grammar.forEach((row, state) => {
    for (let i = 1; i < row.length; i += 2) table.fill(row[i + 1], 256 * state + row[i], 256 * (state + 1));
  });
  return table;
}

/**
 * It is all one loop, since it ends before an engine would have compiled a second.
 * @param {string} text the streams' letters, end to end
 * @param {number[]} places where each stream starts in it
 * @param {number[][]} steps for each stream, from each of its words to the next. A word is bytes below a 1.
 * @param {number[][]} grammar
 * @param {number} length of the binary
 */
export function unpack(text, places, steps, grammar, length) {
  const words = new Int32Array(128 * steps.length);
  steps.forEach((list, stream) => list.reduce((word, step, i) => (words[128 * stream + i] = word + step), 0));
  const [next, streams] = [transitions(grammar), Uint8Array.from(grammar, (row) => row[0])];
  // A local is given by how lately it was used.
  const locals = new Uint8Array(256).map((_, local) => local);
  const [bytes, unread, lately] = [new Uint8Array(length), new Int32Array(steps.length), locals.slice()];
  // Once `plain` is negative, that count comes next.
  for (let to = 0, state = OPCODE, plain = 0; to < length;) {
    const stream = plain > 0 ? PLAIN : streams[state];
    let word = unread[stream];
    if (word < 2) {
      const letter = text.charCodeAt(places[stream]++) - FIRST_LETTER;
      word = letter < WORDS ? words[128 * stream + letter] : 256 + WORDS * (letter - WORDS);
      if (letter >= WORDS) word += text.charCodeAt(places[stream]++) - FIRST_LETTER;
    }
    unread[stream] = word >> 8;
    let byte = word & 255;
    if (plain < 0) {
      plain = byte;
      lately.set(locals);
    } else if (plain > 0) {
      bytes[to++] = byte;
      plain--;
    } else if (state === OPCODE && byte === ESCAPE) {
      plain = -1;
    } else {
      if (stream === LOCAL) {
        let rank = byte;
        for (byte = lately[rank]; rank > 0; rank--) lately[rank] = lately[rank - 1];
        lately[0] = byte;
      }
      state = next[256 * state + (bytes[to++] = byte)];
    }
  }
  return bytes;
}
