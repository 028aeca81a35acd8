// Steps through the solutions of the board shown.

import { countAsync, type Solution, solutionsAsync, solveAsync } from "nqueens-wasm";
import { type FullBoard, isEmpty, squareName } from "../board/model.js";
import { board, finishedCount, fundamental, shownSolution, view } from "../state.js";
import { announce } from "../ui/announce.js";
import { onPress, part, setAvailable } from "../ui/dom.js";
import { formatInteger, messageOf } from "../ui/format.js";
import { watch } from "../ui/observable.js";
import { sleep, Task } from "../ui/task.js";

/** How long the search in order has to itself before the solver is asked too. */
const HEAD_START_MS = 150;

/** One pass through one board's solutions, remembering those already seen. */
class Walk {
  private readonly seen: Solution[] = [];
  private readonly source: AsyncIterator<Solution>;
  private readonly search = new Task();
  private index = -1;
  private wanted = 0;
  private fetching = false;
  private total: bigint | null = null;
  /** Any solution at all, shown while the first in order is still being sought. */
  private standIn: Solution | null = null;

  constructor(
    private readonly board: FullBoard,
    private readonly fundamental: boolean,
    private readonly signal: AbortSignal,
  ) {
    this.source = solutionsAsync(board, { fundamental, signal: this.search.begin() });
    signal.addEventListener("abort", () => this.search.cancel());
    this.render();
    this.attempt(this.fetch(false));
    this.attempt(this.askSolver());
  }

  move(by: 1 | -1): void {
    this.wanted = Math.max(0, by > 0 ? this.wanted + 1 : this.index - 1);
    this.attempt(this.fetch(true));
  }

  /** Takes the number of solutions from the page's count, once that has finished. */
  learnTotal(): void {
    const finished = finishedCount.get();
    if (!finished || this.signal.aborted) return;
    if (!this.fundamental) return this.setTotal(finished.total);
    const resume = finished.checkpoint === undefined ? {} : { resume: finished.checkpoint };
    const classes = countAsync(this.board, { ...resume, fundamental: true, signal: this.signal });
    this.attempt(classes.then((total) => this.setTotal(total)));
  }

  private setTotal(total: bigint): void {
    this.total = total;
    // A search in order can take ages to confirm that there is nothing more to find.
    if (total === BigInt(this.seen.length)) this.search.cancel();
    this.render();
  }

  private async fetch(spoken: boolean): Promise<void> {
    if (!this.fetching) {
      this.fetching = true;
      while (this.seen.length <= this.wanted && this.total !== BigInt(this.seen.length)) {
        const next = await this.source.next().catch((error: unknown) => {
          if (this.total !== BigInt(this.seen.length)) throw error;
          return { done: true } as const; // `setTotal` called the search off.
        });
        if (next.done) this.total = BigInt(this.seen.length);
        else this.seen.push(next.value);
      }
      this.fetching = false;
      this.wanted = Math.min(this.wanted, this.seen.length - 1);
    }
    this.index = Math.min(this.wanted, this.seen.length - 1);
    this.render();
    if (spoken && !this.signal.aborted) {
      const squares = this.seen[this.index]?.map((col, row) => squareName(this.board.n, [row, col])) ?? [];
      announce("solution", `${this.caption()}: ${squares.join(", ")}.`);
    }
  }

  /** The solver picks its squares cleverly, so it settles boards on which the search in order is slow. */
  private async askSolver(): Promise<void> {
    await sleep(HEAD_START_MS);
    if (this.signal.aborted || this.seen.length > 0 || this.total === 0n) return;
    this.standIn = await solveAsync(this.board, { signal: this.signal });
    if (this.standIn) this.render();
    else this.setTotal(0n);
  }

  private caption(): string {
    if (this.total === 0n) return "This board has no solution";
    if (this.index < 0) return this.standIn ? "One solution; seeking the first in order…" : "Searching…";
    const noun = this.fundamental ? "Fundamental solution" : "Solution";
    return `${noun} ${formatInteger(this.index + 1)}${this.total === null ? "" : ` of ${formatInteger(this.total)}`}`;
  }

  private render(): void {
    if (this.signal.aborted) return;
    shownSolution.set(this.seen[this.index] ?? this.standIn);
    part("solution-text").textContent = this.caption();
    setAvailable(part("previous-solution"), this.index > 0);
    setAvailable(part("next-solution"), this.index >= 0 && this.total !== BigInt(this.index + 1));
  }

  private attempt(work: Promise<void>): void {
    work.catch((error: unknown) => {
      if (!this.signal.aborted) part("solution-text").textContent = `The search failed: ${messageOf(error)}`;
    });
  }
}

export function mountStepper(): void {
  const task = new Task();
  let walk: Walk | null = null;

  onPress(part("previous-solution"), () => walk?.move(-1));
  onPress(part("next-solution"), () => walk?.move(1));
  finishedCount.onChange(() => walk?.learnTotal());

  watch([board, view, fundamental], () => {
    const signal = task.begin();
    const active = view.get() === "solutions";
    part("stepper").hidden = !active;
    shownSolution.set(null);
    walk = active ? new Walk(board.get(), fundamental.get() && isEmpty(board.get()), signal) : null;
    walk?.learnTotal();
  });
}
