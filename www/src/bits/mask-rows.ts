// The masks of one step, lined up under the board's columns.

import type { Step } from "nqueens-wasm";
import { html, part } from "../ui/dom.js";
import { bitBoxes, nameColumns } from "./mask.js";

/** `descended` slides the diagonal masks into place, as their shifts have just moved them. */
export function drawMasks(n: number, step: Step, descended: boolean): void {
  const rows: [label: string, colour: string, mask: number][] = [
    ["h", "h", step.h],
    ["r", "r", step.r],
    ["l", "l", step.l],
    ["pos", "pos", step.pos],
    ["-pos", step.kind === "place" ? "negated" : "negated idle", -step.pos],
    ["p", "p", step.p],
  ];
  part("masks").classList.toggle("descended", descended);
  part("masks").replaceChildren(
    ...rows.map(([label, colour, mask]) =>
      html(
        "div",
        {
          class: `mask ${colour}`,
          role: "img",
          "data-mask": label,
          "aria-label": `${label}: ${nameColumns(mask, n) || "no columns"}`,
        },
        html("code", {}, label),
        html("div", { class: "bits" }, ...bitBoxes(mask, n)),
      ),
    ),
  );
}
