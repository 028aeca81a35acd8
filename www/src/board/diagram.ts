// Boards that are only looked at, in SVG. The unit is one square.

import type { Square } from "nqueens-wasm";
import { svg, times } from "../ui/dom.js";
import { type FullBoard, MAX_EDITABLE } from "./model.js";

export function fillSquares(kind: string, squares: readonly Square[]): SVGElement {
  return svg("path", { class: kind, d: squares.map(([row, col]) => `M${col} ${row}h1v1h-1z`).join("") });
}

/** Draws a queen. On a large board a crown would be a smudge, so it is a dot. */
export function piece(n: number, [row, col]: Square, kind: string): SVGElement {
  if (n > MAX_EDITABLE) return svg("circle", { class: kind, cx: col + 0.5, cy: row + 0.5, r: 0.3 + n / 250 });
  return svg("use", { href: "#queen", class: kind, x: col + 0.05, y: row + 0.05, width: 0.9, height: 0.9 });
}

/** Draws the board's squares, and the shapes over them. */
export function drawDiagram(
  drawing: Element,
  { n, blocked }: FullBoard,
  label: string,
  shapes: SVGElement[],
): void {
  // The odd rows and the odd columns, which cancel where they cross.
  const stripes = times(n >> 1, (half) => `M0 ${2 * half + 1}h${n}v1H0zM${2 * half + 1} 0v${n}h1V0z`);
  const dark = svg("path", { class: "dark-squares", "fill-rule": "evenodd", d: stripes.join("") });
  drawing.setAttribute("viewBox", `0 0 ${n} ${n}`);
  drawing.setAttribute("aria-label", label);
  drawing.replaceChildren(dark, fillSquares("blocked-squares", blocked), ...shapes);
}
