// Reads a board from text.

import { parseBoard, type ParseOptions } from "nqueens-wasm";
import { editBoard } from "../board/edits.js";
import { describeBoard, MAX_SIZE } from "../board/model.js";
import { announce } from "../ui/announce.js";
import { byId, part } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";

function chosenOptions(): ParseOptions {
  const options: ParseOptions = {};
  const size = byId("paste-n", HTMLInputElement).value;
  if (size) options.n = Number(size);
  const base = byId("paste-base", HTMLSelectElement).value;
  if (base) options.base = base === "1" ? 1 : 0;
  for (const meaning of ["queen", "blocked", "empty"] as const) {
    const symbol = byId(`paste-${meaning}`, HTMLInputElement).value.trim();
    if (symbol) options.symbols = { ...options.symbols, [meaning]: symbol };
  }
  return options;
}

function load(): void {
  const pasted = parseBoard(byId("paste-text", HTMLTextAreaElement).value, chosenOptions());
  if (pasted.n < 1 || pasted.n > MAX_SIZE) {
    throw new RangeError(`This board has ${pasted.n} rows, and the page shows from 1 to ${MAX_SIZE}.`);
  }
  editBoard(pasted);
  announce("square", `Loaded ${describeBoard(pasted)}.`);
  part("board").scrollIntoView({ block: "nearest" });
}

export function mountPaste(): void {
  part("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    part("paste-error").textContent = "";
    try {
      load();
    } catch (error) {
      part("paste-error").textContent = messageOf(error);
      // A message about unclear text names the option that settles it.
      part("paste-options").hidden = false;
    }
  });
}
