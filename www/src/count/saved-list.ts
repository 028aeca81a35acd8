// Lists the saved counts, to continue, download or discard.

import { boardQuery } from "../board/link.js";
import { describeBoard, MAX_SIZE } from "../board/model.js";
import { board, counting } from "../state.js";
import { announce } from "../ui/announce.js";
import { button, html, part } from "../ui/dom.js";
import { formatPercent, formatTime, plural } from "../ui/format.js";
import { watch } from "../ui/observable.js";
import { continueCount, reconsiderCount } from "./counter.js";
import { discardEntry, type Entry, type SavedCount, savedEntries } from "./saved.js";

function download({ board, checkpoint }: SavedCount): void {
  const href = `data:application/json,${encodeURIComponent(checkpoint)}`;
  html("a", { href, download: `nqueens-${board.n}.json` }).click();
}

function discard(name: string, title: string): void {
  if (!confirm(`Discard the saved count of ${title}? This cannot be undone.`)) return;
  discardEntry(name);
  render();
  reconsiderCount();
  announce("saved", `Discarded the saved count of ${title}.`);
  part("race-job").focus({ preventScroll: true });
}

function item(entry: Entry): HTMLElement {
  const title = "count" in entry ? describeBoard(entry.count.board) : entry.name;
  const action = (label: string, act: () => void): HTMLElement =>
    button(label, act, { "aria-label": `${label} ${title}` });
  const row = (status: string, ...actions: HTMLElement[]): HTMLElement =>
    html(
      "li",
      { class: "row" },
      html("p", {}, html("strong", {}, title), `: ${status}`),
      ...actions,
      action("Discard", () => discard(entry.name, title)),
    );
  if ("problem" in entry) return row(`cannot be read. ${entry.problem}`);

  const { count } = entry;
  const status = count.complete ? "finished" : `${formatPercent(count.fraction)} counted`;
  const open = action(count.complete ? "Show" : "Resume", () => {
    continueCount(count.board);
    part("n").focus({ preventScroll: true });
    window.scrollTo(0, 0);
  });
  open.hidden = count.board.n > MAX_SIZE;
  return row(
    `${status} in ${formatTime(count.seconds)}`,
    open,
    action("Download", () => download(count)),
  );
}

function render(): void {
  // The count under way has its own controls, and would save itself again if it were discarded.
  const running = counting.get();
  const entries = savedEntries().filter(({ name }) => !running || name !== boardQuery(running));
  part("saved").hidden = entries.length === 0;
  part("saved-list").replaceChildren(...entries.map(item));

  const elsewhere = entries.filter(
    (entry) => "count" in entry && !entry.count.complete && entry.name !== boardQuery(board.get()),
  );
  part("saved-hint").hidden = elsewhere.length === 0;
  part("saved-link").textContent = `${plural(elsewhere.length, "unfinished count")} to continue`;
}

export function mountSavedList(): void {
  watch([board, counting], render);
}
