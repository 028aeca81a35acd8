import { type Step, trace } from "nqueens-wasm";
import type { FullBoard } from "../board/model.js";

export interface Frame {
  step: Step;
  /** From 0. */
  index: number;
  /** Solutions found up to and including this step. */
  found: number;
}

/** How many steps are remembered, of the millions that a large board takes. Going back further than this replays the trace. */
const FRAMES_KEPT = 1024;

/** A position in a board's trace, which can move both ways in bounded memory. */
export class Timeline {
  private steps: IterableIterator<Step>;
  /** The latest frames, each at its index modulo FRAMES_KEPT. */
  private readonly recent: Frame[] = [];
  private pulled = 0;
  private found = 0;
  private index = 0;

  constructor(readonly board: FullBoard) {
    this.steps = trace(board);
    this.pullThrough(1);
  }

  /** The present frame. It is undefined only if the trace has no steps at all. */
  get frame(): Frame | undefined {
    return this.recent[this.index % FRAMES_KEPT];
  }

  get position(): number {
    return this.index;
  }

  /** Whether this is the last step. The trace is always read one step ahead, so that is known on arrival. */
  get atEnd(): boolean {
    return this.index >= this.pulled - 1;
  }

  forward(): void {
    if (!this.atEnd) this.pullThrough(++this.index + 1);
  }

  /** Goes back to `index`, or to the start if that step is forgotten; `forward` then makes up the rest. */
  backToward(index: number): void {
    this.index = index;
    if (index >= this.pulled - FRAMES_KEPT) return;
    this.close();
    this.steps = trace(this.board);
    this.index = this.pulled = this.found = 0;
    this.pullThrough(1);
  }

  close(): void {
    this.steps.return?.();
  }

  private pullThrough(index: number): void {
    while (this.pulled <= index) {
      const next = this.steps.next();
      if (next.done) return;
      if (next.value.kind === "solution") this.found++;
      this.recent[this.pulled % FRAMES_KEPT] = { step: next.value, index: this.pulled++, found: this.found };
    }
  }
}
