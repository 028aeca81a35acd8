// The "Explore" panel's choices: what a click does, and what the board shows.

import { navigate } from "../address.js";
import { type View } from "../board/link.js";
import { isEmpty, type Mark, MAX_EDITABLE } from "../board/model.js";
import { board, fundamental, tool, view } from "../state.js";
import { byId, element } from "../ui/dom.js";
import { watch } from "../ui/observable.js";

/** Asks first where the change would end a puzzle. */
function mayShow(chosen: View): boolean {
  if (view.get() !== "puzzle") return true;
  const spoils = chosen === "mine" ? "" : ", and gives its answer away";
  return confirm(`This ends the puzzle${spoils}. Go on?`);
}

export function mountExplorePanel(): void {
  const radios = [...element("view").querySelectorAll("input")];
  const checkbox = byId("fundamental", HTMLInputElement);
  const panel = byId("explore", HTMLDetailsElement);

  function showView(): void {
    for (const radio of radios) radio.checked = radio.value === view.get();
  }

  element("tool").addEventListener("change", ({ target }) =>
    tool.set((target as HTMLInputElement).value as Mark),
  );
  element("view").addEventListener("change", ({ target }) => {
    const chosen = (target as HTMLInputElement).value as View;
    if (mayShow(chosen)) navigate({ view: chosen, moves: [] });
    else showView();
  });
  checkbox.addEventListener("change", () =>
    navigate({ fundamental: checkbox.checked, solution: 1, random: null }),
  );
  element("explore-link").addEventListener("click", () => (panel.open = true));

  let revealed = false;
  watch([board, view, fundamental], () => {
    const empty = isEmpty(board.get());
    const editable = board.get().n <= MAX_EDITABLE;
    showView();
    checkbox.checked = fundamental.get() && empty;
    checkbox.disabled = !empty;
    element("tool").hidden = view.get() === "puzzle" || !editable;
    element("fundamental-option").hidden = view.get() !== "solutions" || !editable;

    // The panel opens by itself once, when there is first something in it to undo or explain.
    const inUse = view.get() !== "puzzle" && (!empty || view.get() !== "solutions" || fundamental.get());
    if (!revealed && (inUse || location.hash === "#explore")) panel.open = revealed = true;
  });
}
