// Shows the main board, as a grid or as a picture.

import { board, heat, hinted, moves, position, shownSolution, view } from "../state.js";
import { element } from "../ui/dom.js";
import { watch } from "../ui/observable.js";
import { drawCoordinates } from "./coordinates.js";
import { drawDiagram, piece } from "./diagram.js";
import { type Faults, findFaults } from "./faults.js";
import { paintGrid } from "./grid.js";
import { describeBoard, MAX_EDITABLE, squaresOf } from "./model.js";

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
}
