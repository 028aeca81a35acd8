// Lists the saved counts, to continue, download or discard, and opens files of more.

import { boardQuery } from "../board/link.js";
import { describeBoard } from "../board/model.js";
import { board, counting } from "../state.js";
import { button, byId, element, html, onPress, setText } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { formatPercent, formatTime, plural, quote } from "../ui/format.js";
import { watch } from "../ui/observable.js";
import { commandFor, download, openCheckpoint } from "./checkpoint-files.js";
import { continueCount, reconsiderCount } from "./counter.js";
import { isLocked } from "./locks.js";
import { discardEntry, type Entry, loadCount, onSavedElsewhere, savedEntries } from "./saved.js";

/** Rows are kept while only their figures change, so that another tab's count never takes the focus. */
let rows = new Map<string, HTMLElement>();

function tell(text: string): void {
  element("saved-status").textContent = text;
}

async function discard(entry: Entry, title: string): Promise<void> {
  if ("count" in entry && (await isLocked(entry.count.board)))
    return tell(`Another tab is counting ${title}. Stop it there first.`);
  if (!confirm(`Discard the saved count of ${title}? This cannot be undone.`)) return;
  discardEntry(entry.name);
  render();
  reconsiderCount();
  tell(`Discarded the saved count of ${title}.`);
  element("open-checkpoint").focus({ preventScroll: true });
}

function statusOf(entry: Entry): string {
  if ("problem" in entry) return `cannot be read. ${entry.problem}`;
  const { complete, fraction, seconds, untimed } = entry.count;
  const state = complete ? "finished" : `${formatPercent(fraction)} counted`;
  return untimed ? `${state}, with work from a file` : `${state} in ${formatTime(seconds)}`;
}

function item(entry: Entry): HTMLElement {
  const title = "count" in entry ? describeBoard(entry.count.board) : entry.name;
  const action = (label: string, act: () => void): HTMLElement =>
    button(label, act, { "aria-label": `${label} ${title}` });
  const heading = html("p", {}, html("strong", {}, title), ": ", html("span"));
  const row = html(
    "li",
    { class: "row" },
    heading,
    action("Discard", () => void discard(entry, title)),
  );
  if ("problem" in entry) return row;

  const { count } = entry;
  heading.after(
    action(count.complete ? "Show" : "Resume", () => {
      continueCount(count.board);
      element("n").focus({ preventScroll: true });
      window.scrollTo(0, 0);
    }),
    action("Download", () => download(loadCount(count.board) ?? count)),
  );
  row.append(html("code", { class: "command" }, commandFor(count.board)));
  return row;
}

function render(): void {
  // The count under way has its own controls, and would save itself again if it were discarded.
  const running = counting.get();
  const entries = savedEntries(running ? boardQuery(running) : undefined);
  const earlier = rows;
  rows = new Map();
  for (const entry of entries) {
    const key = `${"count" in entry && Number(entry.count.complete)} ${entry.name}`;
    const row = earlier.get(key) ?? item(entry);
    setText(row.getElementsByTagName("span")[0], statusOf(entry));
    rows.set(key, row);
  }
  if ([...rows.keys()].join() !== [...earlier.keys()].join())
    element("saved-list").replaceChildren(...rows.values());

  const elsewhere = entries.filter(
    (entry) => "count" in entry && !entry.count.complete && entry.name !== boardQuery(board.get()),
  );
  element("saved-hint").hidden = elsewhere.length === 0;
  element("saved-link").textContent = `${plural(elsewhere.length, "unfinished count")} to continue`;
}

async function open(files: File[]): Promise<void> {
  const outcomes = [];
  for (const file of files) {
    const outcome = await openCheckpoint(file).catch((error) => `Not opened. ${explain(error)}`);
    outcomes.push(`${quote(file.name, 80)}: ${outcome}`);
  }
  render();
  reconsiderCount();
  tell(outcomes.join("\n"));
}

export function mountSavedList(): void {
  const chooser = byId("checkpoint-file", HTMLInputElement);
  onPress(element("open-checkpoint"), () => chooser.click());
  chooser.addEventListener("change", () => {
    void open([...(chooser.files ?? [])]);
    chooser.value = ""; // So that the same file can be chosen again.
  });
  onSavedElsewhere(render);
  watch([board, counting], render);
}
