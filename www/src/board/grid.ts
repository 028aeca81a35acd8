// Draws the main board.

import type { Square } from "nqueens-wasm";
import { heatLevel } from "../explore/heat-scale.js";
import { board, heat, shownSolution, view } from "../state.js";
import { html, part, svg, times } from "../ui/dom.js";
import { formatCompact, formatList, plural } from "../ui/format.js";
import { watch } from "../ui/observable.js";
import { drawCoordinates } from "./coordinates.js";
import { conflicts, type FullBoard, includes, isAttacked, isEmpty, squareName } from "./model.js";

/** On larger boards the heat map's numbers do not fit their squares. */
const MAX_SIZE_WITH_NUMBERS = 14;

/** What a square holds: its CSS classes, and the same in words. */
const LOOKS = {
  conflict: ["queen placed conflict", "your queen, in conflict"],
  placed: ["queen placed", "your queen"],
  blocked: ["blocked", "blocked"],
  solution: ["queen", "queen of the solution shown"],
  attacked: ["attacked", "attacked"],
  free: ["", "empty"],
} as const;

let cells: HTMLElement[][] = [];

export function cellAt([row, col]: Square): HTMLElement | undefined {
  return cells[row]?.[col];
}

export function squareOf(target: EventTarget | null): Square | null {
  const cell = target instanceof Element ? target.closest<HTMLElement>("[role=gridcell]") : null;
  return cell && [Number(cell.dataset["row"]), Number(cell.dataset["col"])];
}

function build(n: number): void {
  cells = times(n, (row) =>
    times(n, (col) =>
      html("div", { role: "gridcell", tabindex: row + col === 0 ? 0 : -1, "data-row": row, "data-col": col }),
    ),
  );
  part("board").replaceChildren(...cells.map((row) => html("div", { role: "row" }, ...row)));
  drawCoordinates(part("board-frame"), n);
}

function lookOf(shown: FullBoard, square: Square): keyof typeof LOOKS {
  const blocked = includes(shown.blocked, square);
  if (includes(shown.queens, square)) return blocked || isAttacked(shown, square) ? "conflict" : "placed";
  if (blocked) return "blocked";
  if (shownSolution.get()?.[square[0]] === square[1]) return "solution";
  return isAttacked(shown, square) ? "attacked" : "free";
}

function paintCell(cell: HTMLElement, shown: FullBoard, square: Square): void {
  const look = lookOf(shown, square);
  let [classes, words]: readonly [string, string] = LOOKS[look];
  let number = "";

  const map = view.get() === "heat" ? heat.get() : null;
  const uses = map?.counts[square[0]]?.[square[1]];
  if (map && uses !== undefined && look === "free") {
    classes = `heat-${heatLevel(map, uses)}`;
    words = `a queen in ${plural(uses, "solution")}`;
    if (shown.n <= MAX_SIZE_WITH_NUMBERS) number = formatCompact(uses);
  }

  const label = `${squareName(shown.n, square)}, ${words}`;
  if (cell.className === classes && cell.getAttribute("aria-label") === label) return;
  cell.className = classes;
  cell.setAttribute("aria-label", label);
  if (classes.startsWith("queen")) {
    cell.replaceChildren(svg("svg", { "aria-hidden": "true" }, svg("use", { href: "#queen" })));
  } else {
    cell.textContent = number;
  }
}

function note(shown: FullBoard): string {
  const clashing = conflicts(shown).map((queen) => squareName(shown.n, queen));
  if (clashing.length > 8) return `${clashing.length} queens are in conflict.`;
  if (clashing.length > 0) return `In conflict: ${formatList(clashing)}.`;
  return isEmpty(shown)
    ? "Click or tap a square to place a queen."
    : "Click or tap a square again to undo it.";
}

function paint(): void {
  const shown = board.get();
  if (cells.length !== shown.n) build(shown.n);
  part("board").dataset["view"] = view.get();
  cells.forEach((line, row) => line.forEach((cell, col) => paintCell(cell, shown, [row, col])));
  part("board-note").textContent = note(shown);
}

export function mountGrid(): void {
  watch([board, view, shownSolution, heat], paint);
}
