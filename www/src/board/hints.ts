// The words beside the board: why it has no solution, or else what a click and the keys do to it now.

import { anySolution, board, heat, moves, position, tool, view } from "../state.js";
import { element, setText } from "../ui/dom.js";
import { watch } from "../ui/observable.js";
import { findFaults } from "./faults.js";
import { isEmpty, MAX_EDITABLE } from "./model.js";

/** Why the board has no solution, or "" unless it is known to have none. A puzzle's moves play no part. */
function reasonForNone(): string {
  const { words } = findFaults(board.get());
  if (words || anySolution.get() !== "none" || isEmpty(board.get())) return words;
  return "Every row and column still has a free square, but no choice of them is at peace.";
}

function clickHint(): string {
  const shown = board.get();
  if (shown.n > MAX_EDITABLE) return "This board is too large to edit, and shows its queens as dots.";
  if (view.get() === "puzzle") return "";
  if (view.get() === "heat") return heat.get() ? "Point at a square, or tap it, to read its number." : "";
  const hasMarks = shown[tool.get()].length > 0;
  if (tool.get() === "blocked") return `Click or tap a square to block ${hasMarks ? "or unblock " : ""}it.`;
  return `Click or tap a square to place ${hasMarks ? "or remove " : ""}a queen.`;
}

export function mountHints(): void {
  watch([board, view, moves, anySolution, heat, tool], () => {
    const reason = reasonForNone();
    const fault = moves.get().length > 0 ? findFaults(position()).words : "";
    // On a small screen the note is out of sight of the count, so the reason stands beside that too.
    setText(element("count-reason"), reason);
    setText(element("board-note"), fault || reason || clickHint());
    element("board-note").classList.toggle("fault", fault !== "" || reason !== "");
    element("board-keys").hidden = board.get().n > MAX_EDITABLE;
    element("block-key").hidden = view.get() === "puzzle";
  });
}
