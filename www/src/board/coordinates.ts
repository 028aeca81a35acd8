import { html, times } from "../ui/dom.js";
import { fileName } from "./model.js";

/** Labels a board's edges, and gives the style sheet its size as `--n`. */
export function drawCoordinates(frame: HTMLElement, n: number): void {
  frame.style.setProperty("--n", String(n));
  frame.querySelector(".ranks")?.replaceChildren(...times(n, (row) => html("span", {}, String(n - row))));
  frame.querySelector(".files")?.replaceChildren(...times(n, (col) => html("span", {}, fileName(col))));
}
