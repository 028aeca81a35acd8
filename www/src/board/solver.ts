// Asks for any one solution of the board shown. The solver picks its squares cleverly, so it settles
// boards that are far too large to count or to search in order.

import { solveAsync } from "nqueens-wasm";
import { anySolution, board } from "../state.js";
import { element } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { watch } from "../ui/observable.js";
import { Task } from "../ui/task.js";

export function mountSolver(): void {
  const task = new Task();
  watch([board], () => {
    const signal = task.begin();
    solveAsync(board.get(), { signal }).then(
      (found) => signal.aborted || anySolution.set(found ?? "none"),
      (error) =>
        signal.aborted || (element("board-note").textContent = `The solver failed. ${explain(error)}`),
    );
  });
}
