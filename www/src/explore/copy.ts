// Writes the board shown as text.

import { formatBoard, type Notation } from "nqueens-wasm";
import { squaresOf } from "../board/model.js";
import { board, moves, position, shownSolution } from "../state.js";
import { copyText } from "../ui/clipboard.js";
import { byId, element, onPress, setAvailable } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { watch } from "../ui/observable.js";

export function mountCopy(): void {
  const panel = byId("copy", HTMLDetailsElement);
  const text = byId("copy-text", HTMLTextAreaElement);
  const status = element("copy-status");

  function render(): void {
    if (!panel.open) return;
    const solution = byId("copy-what", HTMLSelectElement).value === "shown" ? shownSolution.get() : null;
    const queens = solution ? squaresOf(solution) : position().queens;
    const notation = byId("copy-notation", HTMLSelectElement).value as Notation;
    try {
      text.value = formatBoard({ ...board.get(), queens }, notation);
      status.textContent = "";
    } catch (error) {
      text.value = "";
      status.textContent = explain(error);
    }
    setAvailable(element("copy-board"), text.value !== "");
  }

  watch([board, moves, shownSolution], render);
  panel.addEventListener("toggle", render);
  panel.addEventListener("change", render);
  onPress(element("copy-board"), () => {
    void copyText(text.value).then((copied) => {
      if (!copied) text.select();
      status.textContent = copied
        ? "Copied."
        : "The browser withholds the clipboard. Copy the selected text.";
    });
  });
}
