import { type Solution, solutionsAsync } from "nqueens-wasm";
import type { FullBoard } from "../board/model.js";

/** How many solutions are remembered, though a link can ask for the millionth. Going back further than this starts the search again. */
const SOLUTIONS_KEPT = 256;

/** One board's solutions in order, by number, in bounded memory. */
export class Walk {
  /** Known once the search has run out. */
  total: number | null = null;
  private source: AsyncIterator<Solution> | null = null;
  /** The latest solutions, each at its number modulo SOLUTIONS_KEPT. */
  private readonly recent: Solution[] = [];
  private pulled = 0;
  private queue: Promise<Solution | null> = Promise.resolve(null);

  constructor(
    private readonly board: FullBoard,
    private readonly options: { fundamental: boolean; signal: AbortSignal },
  ) {}

  /** Finds a solution by its number, from 1. Gives null past the last, or once `wanted` aborts. */
  find(number: number, wanted: AbortSignal): Promise<Solution | null> {
    return (this.queue = this.queue.then(() => this.pullThrough(number, wanted)));
  }

  private async pullThrough(number: number, wanted: AbortSignal): Promise<Solution | null> {
    if (!this.source || number <= this.pulled - SOLUTIONS_KEPT) {
      this.source = solutionsAsync(this.board, this.options);
      this.pulled = 0;
    }
    while (this.pulled < number) {
      if (wanted.aborted) return null;
      const next = await this.source.next();
      if (next.done) {
        this.total = this.pulled;
        return null;
      }
      this.recent[++this.pulled % SOLUTIONS_KEPT] = next.value;
    }
    return this.recent[number % SOLUTIONS_KEPT];
  }
}
