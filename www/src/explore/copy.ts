// Writes the board shown as text.

import { formatBoard, type Notation, type Square } from "nqueens-wasm";
import { board, shownSolution } from "../state.js";
import { copyText } from "../ui/clipboard.js";
import { byId, onPress, part, setAvailable } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { watch } from "../ui/observable.js";

export function mountCopy(): void {
  const panel = byId("copy", HTMLDetailsElement);
  const text = byId("copy-text", HTMLTextAreaElement);
  const status = part("copy-status");

  function render(): void {
    if (!panel.open) return;
    const solution = byId("copy-what", HTMLSelectElement).value === "shown" ? shownSolution.get() : null;
    const queens = solution?.map((col, row): Square => [row, col]) ?? board.get().queens;
    const notation = byId("copy-notation", HTMLSelectElement).value as Notation;
    try {
      text.value = formatBoard({ ...board.get(), queens }, notation);
      status.textContent = "";
    } catch (error) {
      text.value = "";
      status.textContent = messageOf(error);
    }
    setAvailable(part("copy-board"), text.value !== "");
  }

  watch([board, shownSolution], render);
  panel.addEventListener("toggle", render);
  panel.addEventListener("change", render);
  onPress(part("copy-board"), () => {
    void copyText(text.value).then((copied) => {
      if (!copied) text.select();
      status.textContent = copied
        ? "Copied."
        : "The browser withholds the clipboard. Copy the selected text.";
    });
  });
}
