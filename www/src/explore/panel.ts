// The "Explore" panel's choice of what the board shows.

import { editMoves } from "../board/edits.js";
import { VIEWS } from "../board/link.js";
import { isEmpty } from "../board/model.js";
import { board, fundamental, show, view } from "../state.js";
import { byId, element } from "../ui/dom.js";
import { watch } from "../ui/observable.js";

export function mountExplorePanel(): void {
  const radios = [...element("view").querySelectorAll("input")];
  const checkbox = byId("fundamental", HTMLInputElement);
  const panel = byId("explore", HTMLDetailsElement);

  element("view").addEventListener("change", () => {
    const chosen = VIEWS.find((name) => radios.some((radio) => radio.checked && radio.value === name));
    if (view.get() === "puzzle") editMoves([], { view: chosen });
    else show({ view: chosen });
  });
  checkbox.addEventListener("change", () =>
    show({ fundamental: checkbox.checked, solution: 1, random: null }),
  );
  element("explore-link").addEventListener("click", () => (panel.open = true));

  let revealed = false;
  watch([board, view, fundamental], () => {
    const empty = isEmpty(board.get());
    for (const radio of radios) radio.checked = radio.value === view.get();
    checkbox.checked = fundamental.get() && empty;
    checkbox.disabled = !empty;
    element("tool").hidden = view.get() === "puzzle";
    element("fundamental-option").hidden = view.get() !== "solutions";

    // The panel opens by itself once, when there is first something in it to undo or explain.
    const inUse = view.get() !== "puzzle" && (!empty || view.get() !== "solutions" || fundamental.get());
    if (!revealed && (inUse || location.hash === "#explore")) panel.open = revealed = true;
  });
}
