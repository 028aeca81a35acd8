// The heat map's legend and its exact numbers.

import { squareOf } from "../board/grid.js";
import { fileName, squareName } from "../board/model.js";
import { board, type Heat, heat, view } from "../state.js";
import { announce } from "../ui/announce.js";
import { html, part, times } from "../ui/dom.js";
import { formatInteger, plural } from "../ui/format.js";
import { watch } from "../ui/observable.js";
import { HEAT_LEVELS, heatLevel } from "./heat-scale.js";

function swatch(level: number): HTMLElement {
  return html("i", { class: `heat-${level}` });
}

function legend(map: Heat): HTMLElement[] {
  const none = html("span", {}, swatch(0), " 0");
  const most = ` ${formatInteger(map.most)}`;
  if (map.most === 0n) return [none];
  if (map.least === map.most) return [none, html("span", {}, swatch(heatLevel(map, map.most)), most)];
  const ramp = times(HEAT_LEVELS, (index) => swatch(index + 1));
  return [none, html("span", {}, `${formatInteger(map.least)} `, ...ramp, most)];
}

function tableRows({ counts }: Heat): HTMLElement[] {
  const n = counts.length;
  const head = html("tr", {}, html("td"), ...times(n, (col) => html("th", { scope: "col" }, fileName(col))));
  const body = counts.map((line, row) => {
    const numbers = line.map((uses) => html("td", {}, formatInteger(uses)));
    return html("tr", {}, html("th", { scope: "row" }, String(n - row)), ...numbers);
  });
  return [head, ...body];
}

function readSquare(event: Event): void {
  const square = squareOf(event.target);
  const uses = square ? heat.get()?.counts[square[0]]?.[square[1]] : undefined;
  if (!square || uses === undefined) return;
  const name = squareName(board.get().n, square);
  part("heat-readout").textContent = `${name} has a queen in ${plural(uses, "solution")}.`;
}

export function mountHeatKey(): void {
  part("board").addEventListener("pointerover", readSquare);
  part("board").addEventListener("focusin", readSquare);

  watch([heat, view], () => {
    const map = view.get() === "heat" ? heat.get() : null;
    part("heat-result").hidden = !map;
    part("heat-numbers").hidden = view.get() !== "heat";
    part("heat-table").replaceChildren(...(map ? tableRows(map) : []));
    if (!map) return;
    part("heat-legend").replaceChildren(...legend(map));
    const unused = "No solution uses an open square.";
    part("heat-readout").textContent = map.most > 0n ? "Solutions with a queen on each square." : unused;
    const busiest = `The busiest square has a queen in ${plural(map.most, "solution")}.`;
    announce("heat", `Heat map drawn. ${map.most > 0n ? busiest : unused}`);
  });
}
