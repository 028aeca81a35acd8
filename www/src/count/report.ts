// The charts and the table of this tab's measurements.

import { byId, html, part } from "../ui/dom.js";
import { formatCompact, formatInteger, formatTime } from "../ui/format.js";
import { watch } from "../ui/observable.js";
import { drawLogChart, type Series } from "./log-chart.js";
import { type Measurement, measurements } from "./measurements.js";
import type { Method } from "./pace.js";
import { matchesPublished } from "./published.js";

/** Browsers blur their clocks, so a ratio of times below this means nothing. */
const RELIABLE_SECONDS = 0.005;

function gain({ backtrack, join }: Measurement["seconds"]): string {
  if (!backtrack || !join || Math.max(backtrack, join) < RELIABLE_SECONDS) return "–";
  const ratio = backtrack / join;
  return `${ratio.toFixed(ratio < 10 ? 1 : 0)}×`;
}

function tableRow({ n, total, seconds }: Measurement): HTMLElement {
  const verdict = matchesPublished(n, total)
    ? html("span", { class: "agrees", role: "img", "aria-label": "matches the published value" })
    : html("span", { class: "differs" }, " differs from the published value");
  const time = (value?: number): HTMLElement => html("td", {}, value === undefined ? "–" : formatTime(value));
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, String(n)),
    html("td", {}, formatInteger(total), verdict),
    time(seconds.backtrack),
    time(seconds.join),
    html("td", {}, gain(seconds)),
  );
}

function timeSeries(method: Method, marker: Series["marker"]): Series {
  const points = measurements
    .get()
    .flatMap(({ n, seconds: { [method]: value } }) =>
      value === undefined ? [] : { n, value, title: `n = ${n}: ${formatTime(value)}` },
    );
  return { name: method, marker, points };
}

function timeLabel(seconds: number): string {
  return seconds < 1 ? `${Number((seconds * 1000).toFixed(1))} ms` : `${formatCompact(seconds)} s`;
}

function render(): void {
  part("measurement-rows").replaceChildren(...measurements.get().map(tableRow));
  drawLogChart(byId("time-chart", SVGSVGElement), { bottom: -4, top: 1, label: timeLabel }, [
    timeSeries("backtrack", "square"),
    timeSeries("join", "circle"),
  ]);
  // A log scale has no place for the boards with no solutions.
  const points = measurements
    .get()
    .filter(({ total }) => total > 0n)
    .map(({ n, total }) => ({ n, value: Number(total), title: `n = ${n}: ${formatInteger(total)}` }));
  drawLogChart(byId("count-chart", SVGSVGElement), { bottom: 0, top: 10, label: formatCompact }, [
    { name: "solutions", marker: "circle", points },
  ]);
}

export function mountReport(): void {
  watch([measurements], render);
}
