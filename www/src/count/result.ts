// Shows the finished count. Nothing else writes to output#count.

import { describeBoard, type FullBoard, isEmpty } from "../board/model.js";
import { announce } from "../ui/announce.js";
import { element, html } from "../ui/dom.js";
import { digitGroups, formatInteger } from "../ui/format.js";
import { isPublished, matchesPublished } from "./published.js";

export function clearResult(): void {
  for (const id of ["count", "count-unit", "time", "published"]) element(id).textContent = "";
}

export function showResult(board: FullBoard, total: bigint, timeTaken: string): void {
  const unit = `${isEmpty(board) ? "solution" : "completion"}${total === 1n ? "" : "s"}`;
  const groups = digitGroups(total);
  // The style sheet draws the commas, so the text is the bare number, ready to paste.
  element("count").replaceChildren(...groups.map((group) => html("span", {}, group)));
  element("count").classList.toggle("long", groups.length > 3);
  element("count-unit").textContent = unit;
  element("time").textContent = timeTaken;
  if (isEmpty(board) && isPublished(board.n)) {
    const agrees = matchesPublished(board.n, total);
    element("published").className = agrees ? "agrees" : "differs";
    element("published").textContent = `${agrees ? "Matches" : "Differs from"} the published value.`;
  }
  announce("count", `${describeBoard(board)}: ${formatInteger(total)} ${unit}.`);
}
