// Works out how many solutions use each square.

import { squareCountsAsync } from "nqueens-wasm";
import { expectedSeconds, PATIENCE_SECONDS, settle } from "../count/pace.js";
import { board, heat, view } from "../state.js";
import { announce } from "../ui/announce.js";
import { part } from "../ui/dom.js";
import { formatEstimate, messageOf } from "../ui/format.js";
import { JobPanel } from "../ui/job-panel.js";
import { watch } from "../ui/observable.js";
import { Task } from "../ui/task.js";
import { scaleHeat } from "./heat-scale.js";

/** A heat map costs up to about this many counts of its board. */
const COUNTS_PER_MAP = 40;

export function mountHeatMap(): void {
  const panel = new JobPanel(part("heat-job"), "the heat map");
  const task = new Task();

  function offer(text: string): void {
    panel.offer(text, "Draw the heat map", () => void draw(0));
    announce("heat", text);
  }

  async function draw(seconds: number): Promise<void> {
    const signal = task.begin();
    const shown = board.get();
    panel.run("Counting each square…", "Stop drawing", () => {
      task.cancel();
      offer("The heat map was stopped.");
    });
    try {
      await settle(seconds, signal);
      const counts = await squareCountsAsync(shown, {
        signal,
        onProgress: (progress) => {
          if (!signal.aborted) panel.report(progress);
        },
      });
      if (signal.aborted) return;
      panel.hide();
      heat.set(scaleHeat(shown, counts));
    } catch (error) {
      if (!signal.aborted) offer(`The heat map failed: ${messageOf(error)}`);
    }
  }

  // A finished map outlasts a look at another view, since it may have taken minutes.
  watch([board, view], () => {
    task.cancel();
    panel.hide();
    part("heat").hidden = view.get() !== "heat";
    if (view.get() !== "heat" || heat.get()) return;
    const seconds = expectedSeconds(board.get()) * COUNTS_PER_MAP;
    if (seconds > PATIENCE_SECONDS) offer(`This heat map may take ${formatEstimate(seconds)}.`);
    else void draw(seconds);
  });
}
