// Keeps the address bar and the page's state in step.

import { formatLink, type Link, parseLink } from "./board/link.js";
import { board, fundamental, showBoard, view } from "./state.js";
import { copyText } from "./ui/clipboard.js";
import { onPress, part } from "./ui/dom.js";
import { messageOf } from "./ui/format.js";

/** Browsers limit how often a page may rewrite its address, and a dragged slider can exceed that. */
const WRITES_PER_BURST = 20;
const BURST_GAP_MS = 400;

function currentQuery(): string {
  return formatLink({ board: board.get(), view: view.get(), fundamental: fundamental.get() });
}

function write(): void {
  try {
    history.replaceState(null, "", currentQuery() + location.hash);
  } catch {
    // Some sandboxed frames forbid it. "Copy link" does not depend on the address.
  }
}

function read(): void {
  let link: Link;
  let problem = "";
  try {
    link = parseLink(location.search);
  } catch (error) {
    link = parseLink("");
    problem = `This link cannot be read: ${messageOf(error)}. Here is the empty 8 × 8 board instead.`;
  }
  showBoard(link.board);
  view.set(link.view);
  fundamental.set(link.fundamental);
  part("link-error").textContent = problem;
}

export function mountAddress(): void {
  read();
  window.addEventListener("popstate", read);

  let writes = 0;
  let timer: number | undefined;
  for (const source of [board, view, fundamental]) {
    source.onChange(() => {
      part("link-error").textContent = "";
      part("link-status").textContent = "";
      // Later, so that restoring a link never writes half of it back.
      if (++writes <= WRITES_PER_BURST) queueMicrotask(write);
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        if (writes > WRITES_PER_BURST) write();
        writes = 0;
      }, BURST_GAP_MS);
    });
  }

  onPress(part("copy-link"), () => {
    const link = new URL(currentQuery(), location.href).href;
    void copyText(link).then((copied) => {
      part("link-status").textContent = copied ? "Link copied." : `Copy this link: ${link}`;
    });
  });
}
