// A line chart of board size against a quantity on a logarithmic axis.

import { svg } from "../ui/dom.js";

export interface Series {
  /** Its class in the style sheet. */
  name: string;
  marker: keyof typeof MARKERS;
  /** The points, in order of n. `power` is the value's logarithm to base 10. */
  points: { n: number; power: number; title: string }[];
}

export interface Axes {
  /** Powers of ten. The top rises to hold the data. */
  bottom: number;
  top: number;
  label: (power: number) => string;
  /** Sizes. The right end moves out to hold the data. */
  right: number;
  tick: number;
}

const WIDTH = 440;
const HEIGHT = 230;
const PLOT = { left: 68, right: WIDTH - 16, top: 12, bottom: HEIGHT - 28 };
const MAX_GRID_LINES = 7;

const MARKERS = {
  circle: (cx: number, cy: number) => svg("circle", { cx, cy, r: 3.5 }),
  square: (x: number, y: number) => svg("rect", { x: x - 3.5, y: y - 3.5, width: 7, height: 7 }),
  diamond: (x: number, y: number) => svg("path", { d: `M${x} ${y - 4.5}l4.5 4.5-4.5 4.5-4.5-4.5z` }),
  triangle: (x: number, y: number) => svg("path", { d: `M${x} ${y - 5}l4.5 8h-9z` }),
};

export function drawLogChart(chart: SVGElement, axes: Axes, series: Series[]): void {
  const all = series.flatMap(({ points }) => points);
  const highest = Math.max(axes.top, ...all.map(({ power }) => power));
  const right = Math.max(axes.right, ...all.map(({ n }) => n));
  const least = Math.ceil((highest - axes.bottom) / MAX_GRID_LINES);
  const stride = least > 5 ? 10 * Math.ceil(least / 10) : least;
  const top = axes.bottom + stride * Math.ceil((highest - axes.bottom) / stride);
  const x = (n: number): number => PLOT.left + (n / right) * (PLOT.right - PLOT.left);
  const y = (power: number): number =>
    PLOT.bottom - (Math.max(0, power - axes.bottom) / (top - axes.bottom)) * (PLOT.bottom - PLOT.top);

  const shapes: SVGElement[] = [];
  for (let power = axes.bottom; power <= top; power += stride) {
    shapes.push(
      svg("path", { class: "grid-line", d: `M${PLOT.left} ${y(power)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 8, y: y(power) + 4, "text-anchor": "end" }, axes.label(power)),
    );
  }
  for (let n = axes.tick; n <= right; n += axes.tick) {
    const label = n === axes.tick ? `n = ${n}` : String(n);
    shapes.push(svg("text", { x: x(n), y: HEIGHT - 6, "text-anchor": "middle" }, label));
  }
  for (const { name, marker, points } of series) {
    const markers = points.map(({ n, power, title }) => {
      const shape = MARKERS[marker](x(n), y(power));
      shape.append(svg("title", {}, title));
      return shape;
    });
    const line = svg("polyline", { points: points.map(({ n, power }) => `${x(n)},${y(power)}`).join(" ") });
    shapes.push(svg("g", { class: name }, line, ...markers));
  }
  chart.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  chart.replaceChildren(...shapes);
}
