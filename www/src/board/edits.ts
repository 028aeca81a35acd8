// The visitor's changes to the board, which can be undone.

import { board, showBoard } from "../state.js";
import { byId, onPress, part, setAvailable } from "../ui/dom.js";
import { watch } from "../ui/observable.js";
import { emptyBoard, type FullBoard, isEmpty } from "./model.js";

const earlier: FullBoard[] = [];

export function editBoard(next: FullBoard): void {
  // The empty boards that the slider passes over are not worth going back to.
  if (!isEmpty(board.get()) || !isEmpty(next)) earlier.push(board.get());
  showBoard(next);
}

export function mountEdits(): void {
  const slider = byId("n", HTMLInputElement);
  slider.addEventListener("input", () => editBoard(emptyBoard(slider.valueAsNumber)));
  onPress(part("clear"), () => editBoard(emptyBoard(board.get().n)));
  onPress(part("undo"), () => {
    showBoard(earlier.pop() ?? board.get());
    setAvailable(part("undo"), earlier.length > 0);
  });

  watch([board], () => {
    const { n } = board.get();
    slider.valueAsNumber = n;
    slider.setAttribute("aria-valuetext", `${n} by ${n}`);
    part("size-text").textContent = `${n} × ${n}`;
    setAvailable(part("undo"), earlier.length > 0);
    setAvailable(part("clear"), !isEmpty(board.get()));
  });
}
