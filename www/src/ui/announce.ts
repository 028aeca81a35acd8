import { element } from "./dom.js";

/** The pause before speaking. It is long enough that a dragged slider is announced only where it stops. */
const QUIET_MS = 250;

const pending = new Map<string, string>();
let timer: number | undefined;

/** Tells screen readers. Of messages in quick succession, only the last on each topic is spoken. */
export function announce(topic: string, message: string): void {
  pending.set(topic, message);
  element("announcer").textContent = "";
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    element("announcer").textContent = [...pending.values()].join(" ");
    pending.clear();
  }, QUIET_MS);
}

/** Drops what has not been spoken yet, because it is about a board that has gone. */
export function cancelAnnouncements(): void {
  pending.clear();
}
