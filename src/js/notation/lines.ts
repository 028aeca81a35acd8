// Cuts text into numbered lines, and undoes what editors, keyboards and exporters do to it.

import { fail, type Line } from "./source.js";

/** More than the fullest board takes, as indented JSON. */
const MOST_LINES = 50_000;

function plain(text: string): string {
  return text
    .replace(/[\uFEFF\u200B]|\p{Variation_Selector}/gu, "")
    .replace(/[^\S\t\r\n ]/g, " ")
    .replace(/[‘’“”]/g, '"')
    .replace(/…/g, "...")
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\b\d(?:\.\d{1,20})?e\+0\d\b/gi, (number) => String(Number(number))); // As NumPy saves 0 and 1
}

/** Without blank lines and code fences. */
export function splitLines(text: string): Line[] {
  // Lines of tabs alone are an empty board from a spreadsheet, if there are several.
  if (text.trim() === "" && !/\t[\r\n]+\t/.test(text)) return [];
  const lines: Line[] = [];
  plain(text)
    .split(/\r\n?|\n/)
    .forEach((text, i) => {
      if (/^ *(?:$|```)/.test(text)) return;
      const line = { number: i + 1, text };
      if (text.includes("\0"))
        fail(line, "this is not plain text (it holds a NUL); save the board as UTF-8 text or CSV");
      if (lines.push(line) > MOST_LINES) fail(line, "there are more lines than any board has");
    });
  return lines;
}
