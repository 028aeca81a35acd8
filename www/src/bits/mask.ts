import { fileName } from "../board/model.js";
import { html, times } from "../ui/dom.js";
import { formatList } from "../ui/format.js";

export function hasBit(mask: number, col: number): boolean {
  return ((mask >>> col) & 1) === 1;
}

/** The columns whose bits are set, among the lowest n. */
export function columnsOf(mask: number, n: number): number[] {
  return times(n, (col) => col).filter((col) => hasBit(mask, col));
}

export function nameColumns(mask: number, n: number): string {
  return formatList(columnsOf(mask, n).map(fileName));
}

/** One box for each of the lowest n bits, from bit 0 on the left. */
export function bitBoxes(mask: number, n: number): HTMLElement[] {
  return times(n, (col) => (hasBit(mask, col) ? html("span", { class: "on" }, "1") : html("span", {}, "0")));
}
