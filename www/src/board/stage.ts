// Shows the main board, as a grid or as a picture, with a note beneath it.

import { anySolution, board, heat, hinted, moves, position, shownSolution, view } from "../state.js";
import { element, setText } from "../ui/dom.js";
import { watch } from "../ui/observable.js";
import { drawCoordinates } from "./coordinates.js";
import { drawDiagram, piece } from "./diagram.js";
import { type Faults, findFaults } from "./faults.js";
import { paintGrid } from "./grid.js";
import { describeBoard, isEmpty, MAX_EDITABLE, squaresOf } from "./model.js";

function paintPicture(faults: Faults): void {
  const shown = position();
  const found = shownSolution.get();
  drawDiagram(
    element("picture").children[0],
    shown,
    `${describeBoard(shown)}${found ? ", and a solution" : ""}`,
    [
      ...squaresOf(found ?? []).map((square) => piece(shown.n, square, "settled")),
      ...shown.queens.map((square) =>
        piece(shown.n, square, faults.isClashing(square) ? "clashing" : "given"),
      ),
    ],
  );
}

function note(faults: Faults): string {
  const shown = board.get();
  if (faults.words) return faults.words;
  if (anySolution.get() === "none" && !isEmpty(shown))
    return "Every row and column still has a free square, but no choice of them is at peace.";
  if (shown.n > MAX_EDITABLE) return "This board is too large to edit, and shows its queens as dots.";
  if (view.get() === "puzzle") return "";
  if (view.get() === "heat") return "Point at a square, or tap it, to read its number.";
  return isEmpty(shown)
    ? "Click or tap a square to place a queen."
    : "Click or tap a square again to undo it.";
}

export function mountStage(): void {
  let faults: Faults;
  watch([board, moves], () => (faults = findFaults(position())));
  watch([board], () => drawCoordinates(element("board-frame"), board.get().n));

  watch([board, view, moves, shownSolution, heat, hinted], () => {
    const editable = board.get().n <= MAX_EDITABLE;
    element("board").hidden = !editable;
    element("picture").hidden = editable;
    if (editable) paintGrid(faults);
    else paintPicture(faults);
  });
  watch([board, view, moves, anySolution], () => {
    setText(element("board-note"), note(faults));
    element("board-note").classList.toggle("fault", faults.words !== "");
  });
}
