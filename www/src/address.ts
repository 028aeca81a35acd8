// Keeps the browser's history and the page's state in step. Each edit is an entry, and Undo goes back
// through them, so that it always agrees with the Back button.

import { formatLink, type Link, parseLink } from "./board/link.js";
import { board, currentLink, fundamental, moves, random, show, solution, view } from "./state.js";
import { copyText } from "./ui/clipboard.js";
import { element, onPress, setAvailable } from "./ui/dom.js";

// Safari allows 100 writes to the history in 30 seconds, and other browsers more. A write spends a credit.
const MOST_CREDITS = 30;
const CREDIT_MS = 450;
/** A dragged slider leaves these for new entries. */
const RESERVED_CREDITS = 10;

/** How many entries back the previous board is, or 0. Links within the page add entries too. */
let distance = 0;
let unwritten: "entry" | "change" | null = null;
/** Until then the address stays as it came, so that a link that cannot be read can be corrected. */
let edited = false;
let hash = location.hash;
/** What the entry was added for, while more of the same may share it. */
let gesture: string | undefined;

let credits = MOST_CREDITS;
let creditedAt = 0;
let timer: number | undefined;

function setDistance(entries: number): void {
  distance = entries;
  setAvailable(element("undo"), distance > 0);
}

function spendCredit(reserve: number): boolean {
  const now = performance.now();
  credits = Math.min(MOST_CREDITS, credits + (now - creditedAt) / CREDIT_MS);
  creditedAt = now;
  return credits >= reserve + 1 && credits-- > 0;
}

function write(reserve = unwritten === "entry" ? 0 : RESERVED_CREDITS): void {
  clearTimeout(timer);
  if (!unwritten) return;
  if (!spendCredit(reserve)) return void (timer = window.setTimeout(() => write(0), CREDIT_MS));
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

/** Call before a change that can be undone. Changes in a row that name one gesture are undone as one. */
export function addEntry(name?: string): void {
  if (name !== undefined && name === gesture) return;
  gesture = name;
  write(0);
  setDistance(1);
  unwritten = "entry";
  writeSoon();
}

export function mountAddress(): void {
  read();
  writeSoon();
  window.addEventListener("popstate", arrive);
  onPress(element("undo"), undo);

  for (const source of [board, view, fundamental, solution, random, moves]) {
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
