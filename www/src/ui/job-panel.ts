import type { Progress } from "nqueens-wasm";
import { button, html } from "./dom.js";
import { formatEstimate, formatPercent } from "./format.js";

/** Work that ends sooner than this shows no progress bar, which would only flicker. */
const REVEAL_MS = 300;

/** A line of text, a progress bar and one button, for work that may take long. */
export class JobPanel {
  private readonly text = html("p");
  private readonly bar: HTMLProgressElement;
  // One button starts and stops, so that it keeps the keyboard's focus.
  private readonly control = button("", () => this.action());
  private readonly body: HTMLElement;
  private action = (): void => {};
  private revealTimer: number | undefined;

  constructor(
    private readonly container: HTMLElement,
    name: string,
  ) {
    this.bar = html("progress", { "aria-label": `Progress of ${name}` });
    this.body = html("div", { class: "job", hidden: "" }, this.control, html("div", {}, this.text, this.bar));
    container.tabIndex = -1;
    container.append(this.body);
  }

  /** Waits for a click. */
  offer(text: string, label: string, start: () => void): void {
    this.set(text, label, start);
    this.control.className = "primary";
    this.bar.hidden = true;
    this.body.hidden = false;
  }

  /** Shows that the work is under way. */
  run(text: string, label: string, stop: () => void): void {
    this.set(text, label, stop);
    this.control.className = "";
    this.bar.hidden = false;
    this.bar.removeAttribute("value");
    this.revealTimer = window.setTimeout(() => (this.body.hidden = false), REVEAL_MS);
  }

  report({ fraction, secondsLeft }: Progress): void {
    const left = secondsLeft === null ? "" : `, about ${formatEstimate(secondsLeft)} left`;
    this.bar.value = fraction;
    this.text.textContent = `${formatPercent(fraction)} done${left}`;
  }

  hide(): void {
    clearTimeout(this.revealTimer);
    if (document.activeElement === this.control) this.container.focus({ preventScroll: true });
    this.body.hidden = true;
  }

  private set(text: string, label: string, action: () => void): void {
    clearTimeout(this.revealTimer);
    this.text.textContent = text;
    this.control.textContent = label;
    this.action = action;
  }
}
