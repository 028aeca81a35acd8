// A line chart of board size against a quantity on a logarithmic axis.

import { MAX_SIZE } from "../board/model.js";
import { svg } from "../ui/dom.js";

export interface Series {
  /** Its class in the style sheet. */
  name: string;
  marker: "circle" | "square";
  /** In order of n. Values are positive. */
  points: { n: number; value: number; title: string }[];
}

export interface Axis {
  /** Powers of ten. The top rises to hold the data. */
  bottom: number;
  top: number;
  label: (value: number) => string;
}

const WIDTH = 440;
const HEIGHT = 230;
const PLOT = { left: 60, right: WIDTH - 14, top: 12, bottom: HEIGHT - 28 };
const MAX_GRID_LINES = 7;
const SIZE_TICK = 4;

export function drawLogChart(chart: SVGElement, axis: Axis, series: Series[]): void {
  const highest = Math.max(
    axis.top,
    ...series.flatMap(({ points }) => points.map(({ value }) => Math.log10(value))),
  );
  const stride = Math.ceil((highest - axis.bottom) / MAX_GRID_LINES);
  const top = axis.bottom + stride * Math.ceil((highest - axis.bottom) / stride);
  const x = (n: number): number => PLOT.left + (n / MAX_SIZE) * (PLOT.right - PLOT.left);
  const y = (power: number): number =>
    PLOT.bottom - (Math.max(0, power - axis.bottom) / (top - axis.bottom)) * (PLOT.bottom - PLOT.top);

  const shapes: SVGElement[] = [];
  for (let power = axis.bottom; power <= top; power += stride) {
    shapes.push(
      svg("path", { class: "grid-line", d: `M${PLOT.left} ${y(power)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 8, y: y(power) + 4, "text-anchor": "end" }, axis.label(10 ** power)),
    );
  }
  for (let n = SIZE_TICK; n <= MAX_SIZE; n += SIZE_TICK) {
    const label = n === SIZE_TICK ? `n = ${n}` : String(n);
    shapes.push(svg("text", { x: x(n), y: HEIGHT - 6, "text-anchor": "middle" }, label));
  }
  for (const { name, marker, points } of series) {
    const placed = points.map(({ n, value, title }) => ({ cx: x(n), cy: y(Math.log10(value)), title }));
    const markers = placed.map(({ cx, cy, title }) =>
      marker === "circle"
        ? svg("circle", { cx, cy, r: 3.5 }, svg("title", {}, title))
        : svg("rect", { x: cx - 3.5, y: cy - 3.5, width: 7, height: 7 }, svg("title", {}, title)),
    );
    const line = svg("polyline", { points: placed.map(({ cx, cy }) => `${cx},${cy}`).join(" ") });
    shapes.push(svg("g", { class: name }, line, ...markers));
  }
  chart.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  chart.replaceChildren(...shapes);
}
