// Keeps the browser's history and the page's state in step. Each edit is an entry, and Undo goes back
// through them, so that it always agrees with the Back button.

import { formatLink, type Link, parseLink } from "./board/link.js";
import { board, currentLink, fundamental, moves, part, random, show, solution, view } from "./state.js";
import { copyText } from "./ui/clipboard.js";
import { element, onPress, setAvailable } from "./ui/dom.js";

// Safari allows 100 writes to the history in 30 seconds, and other browsers more. So writes are rationed:
// there may be a burst of them, and then one in each interval.
const BURST_WRITES = 30;
const WRITE_INTERVAL_MS = 450;
/** A dragged slider leaves this much of the burst for new entries. */
const RESERVED_WRITES = 10;

/** How many entries back the previous board is, or 0. Links within the page add entries too. */
let distance = 0;
/** What the history still lacks: a new entry, or a change to the present one. */
let unwritten: "entry" | "change" | null = null;
/** Whether the visitor has changed anything. Until then a link that cannot be read stays, to be corrected. */
let edited = false;
let hash = location.hash;
/** The kind of change that added the latest entry, if more changes of that kind may share it. */
let gesture: string | undefined;

let writesLeft = BURST_WRITES;
let refilledAt = 0;
let timer: number | undefined;

function setDistance(entries: number): void {
  distance = entries;
  setAvailable(element("undo"), distance > 0);
}

/** Uses up one write, unless that would leave fewer than `reserve`. */
function takeWrite(reserve: number): boolean {
  const now = performance.now();
  writesLeft = Math.min(BURST_WRITES, writesLeft + (now - refilledAt) / WRITE_INTERVAL_MS);
  refilledAt = now;
  if (writesLeft < reserve + 1) return false;
  writesLeft--;
  return true;
}

function write(reserve = unwritten === "entry" ? 0 : RESERVED_WRITES): void {
  clearTimeout(timer);
  if (!unwritten) return;
  if (!takeWrite(reserve)) {
    timer = window.setTimeout(() => write(0), WRITE_INTERVAL_MS);
    return;
  }
  const address = edited ? formatLink(currentLink()) + location.hash : location.href;
  try {
    if (unwritten === "entry") {
      // Undoing an edit should not scroll the page.
      history.scrollRestoration = "manual";
      history.pushState({ distance }, "", address);
      history.scrollRestoration = "auto";
    } else {
      history.replaceState({ distance }, "", address);
    }
  } catch {
    // Some frames forbid it. "Copy link" does not depend on the address.
    setDistance(0);
  }
  unwritten = null;
}

function writeSoon(): void {
  unwritten ??= "change";
  // A write makes the browser lay the page out. After a new size that is slow, so it gets a task of its own.
  if (gesture === undefined) queueMicrotask(() => write());
  else setTimeout(() => write());
}

function read(): void {
  let link: Link;
  let problem = "";
  try {
    link = parseLink(location.search);
  } catch (error) {
    link = parseLink("");
    problem = `This link cannot be read: ${(error as Error).message}. Here is the empty 8 × 8 board instead.`;
  }
  show(link);
  element("link-error").textContent = problem;
  setDistance((history.state as { distance?: number } | null)?.distance ?? 0);
  unwritten = null;
  edited = false;
}

function arrive(): void {
  gesture = undefined;
  if (history.state) {
    read();
    setTimeout(() => (history.scrollRestoration = "auto"));
  } else {
    // A link within the page, which adds an entry unless the page is there already.
    if (distance > 0 && location.hash !== hash && unwritten !== "entry") setDistance(distance + 1);
    writeSoon();
  }
  hash = location.hash;
}

function undo(): void {
  if (unwritten === "entry") return read();
  // Until it arrives: a second press could go back past the first entry, and leave the page.
  setAvailable(element("undo"), false);
  history.go(-distance);
}

/**
 * Makes a change that the visitor asked for, as an entry that Back and Undo can leave. Changes in a row that
 * name the same gesture share one entry.
 */
export function navigate(change: Partial<Link>, nextGesture?: string): void {
  if (formatLink({ ...currentLink(), ...change }) === formatLink(currentLink())) return;
  if (nextGesture === undefined || nextGesture !== gesture) {
    gesture = nextGesture;
    write(0);
    setDistance(1);
    unwritten = "entry";
    writeSoon();
  }
  show(change);
}

export function mountAddress(): void {
  read();
  writeSoon();
  window.addEventListener("popstate", arrive);
  onPress(element("undo"), undo);

  for (const source of [board, view, fundamental, solution, random, moves, part]) {
    source.onChange(() => {
      element("link-error").textContent = element("link-status").textContent = "";
      edited = true;
      writeSoon();
    });
  }

  onPress(element("copy-link"), () => {
    // Whoever gets a puzzle starts it afresh.
    const link = new URL(formatLink({ ...currentLink(), moves: [] }), location.href).href;
    void copyText(link).then((copied) => {
      element("link-status").textContent = copied ? "Link copied." : `Copy this link: ${link}`;
    });
  });
}
