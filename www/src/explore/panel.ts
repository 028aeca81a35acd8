// The "Explore" panel's choice of what the board shows.

import { VIEWS } from "../board/link.js";
import { isEmpty } from "../board/model.js";
import { board, fundamental, view } from "../state.js";
import { byId, part } from "../ui/dom.js";
import { watch } from "../ui/observable.js";

export function mountExplorePanel(): void {
  const radios = [...part("view").querySelectorAll("input")];
  const checkbox = byId("fundamental", HTMLInputElement);
  const panel = byId("explore", HTMLDetailsElement);

  part("view").addEventListener("change", () => {
    view.set(
      VIEWS.find((name) => radios.some((radio) => radio.checked && radio.value === name)) ?? "solutions",
    );
  });
  checkbox.addEventListener("change", () => fundamental.set(checkbox.checked));
  part("explore-link").addEventListener("click", () => (panel.open = true));

  let revealed = false;
  watch([board, view, fundamental], () => {
    const empty = isEmpty(board.get());
    for (const radio of radios) radio.checked = radio.value === view.get();
    checkbox.checked = fundamental.get() && empty;
    checkbox.disabled = !empty;
    part("fundamental-option").hidden = view.get() !== "solutions";

    // The panel opens by itself once, when there is first something in it to undo or explain.
    if (
      !revealed &&
      (!empty || view.get() !== "solutions" || fundamental.get() || location.hash === "#explore")
    ) {
      panel.open = revealed = true;
    }
  });
}
