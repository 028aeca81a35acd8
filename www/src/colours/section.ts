// Shows why the colours can be counted apart, on the solution that the main board shows.

import { solveAsync, type Square } from "nqueens-wasm";
import { drawDiagram, fillSquares, piece } from "../board/diagram.js";
import { editBoard } from "../board/edits.js";
import { newSeed } from "../board/link.js";
import { describeBoard, emptyBoard, type FullBoard, squareNames } from "../board/model.js";
import { showRandomSolution } from "../explore/stepper.js";
import { anySolution, board, shownSolution, view } from "../state.js";
import { announce } from "../ui/announce.js";
import { byId, element, inSight, onPress, setAvailable, svg } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { formatInteger, formatList, plural } from "../ui/format.js";
import { watch } from "../ui/observable.js";
import { Task } from "../ui/task.js";
import { findHalves, type Half } from "./split.js";

/** Three boards side by side leave no room for more, and the ways grow too many to list at once. */
const MAX_SIZE = 24;
/** Large enough that both colours often have several ways. */
const EXAMPLE = emptyBoard(16);
const COLOURS = ["light", "dark"] as const;

let split: { board: FullBoard; halves: Half[]; chosen: number[] } | null = null;

function queens(n: number, colour: (typeof COLOURS)[number], squares: Square[]): SVGElement[] {
  return squares.map((square) => piece(n, square, `${colour}-queen`));
}

function draw(): void {
  if (!split) return;
  const { board: shown, halves, chosen } = split;
  const { n } = shown;
  const ways = halves.map((half, index) => half.ways[chosen[index]]);
  COLOURS.forEach((colour, index) => {
    const { room, ways: all } = halves[index];
    const label = `The ${colour} queens: ${formatList(squareNames(n, ways[index])) || "none"}`;
    drawDiagram(byId(`${colour}-board`, SVGSVGElement), shown, label, [
      svg("rect", { class: "veil", width: n, height: n }),
      fillSquares(`${colour}-room`, room),
      ...queens(n, colour, ways[index]),
    ]);
    element(`${colour}-ways`).textContent = plural(all.length, "way");
    element(`${colour}-caption`).textContent = `for ${plural(ways[index].length, `${colour} queen`)}`;
    element(`${colour}-next`).textContent = all.length > 1 ? "Next way" : "The only way";
    setAvailable(element(`${colour}-next`), all.length > 1);
  });
  drawDiagram(
    byId("both-board", SVGSVGElement),
    shown,
    "Both colours together: a solution",
    COLOURS.flatMap((colour, index) => queens(n, colour, ways[index])),
  );
  const [light, dark] = halves.map((half) => half.ways.length);
  element("both-ways").textContent = plural(light * dark, "solution");
  element("both-caption").textContent =
    `${formatInteger(light)} × ${formatInteger(dark)}, and no pair needs checking`;
}

/** Why the board shown will not do, if it will not. */
function excuse(): string | null {
  if (board.get().n > MAX_SIZE) return "The board above is too large to show here";
  if (anySolution.get() === "none") return "The board above has no solution";
  return view.get() === "puzzle" ? "The puzzle above would be spoiled" : null;
}

async function update(signal: AbortSignal): Promise<void> {
  const reason = excuse();
  const shown = reason ? EXAMPLE : board.get();
  const solution = reason
    ? await solveAsync(EXAMPLE, { signal })
    : (shownSolution.get() ?? anySolution.get());
  if (!Array.isArray(solution)) return;
  const halves = await findHalves(shown, solution, signal);
  if (signal.aborted) return;
  split = { board: shown, halves, chosen: [0, 0] };
  element("colours-source").textContent =
    `${reason ? `${reason}, so this` : "This"} is a solution of ${reason ? "" : "the board above, "}${describeBoard(shown)}.`;
  element("colours-another").hidden = reason !== null;
  element("colours-larger").hidden = reason === null && shown.n >= EXAMPLE.n;
  draw();
}

/** Shows a solution in which both colours have a choice. */
async function showExample(signal: AbortSignal): Promise<void> {
  for (;;) {
    const seed = newSeed();
    const halves = await findHalves(EXAMPLE, (await solveAsync(EXAMPLE, { seed, signal })) ?? [], signal);
    if (halves.every(({ ways }) => ways.length > 1))
      return editBoard(EXAMPLE, { view: "solutions", random: seed, moves: [] });
  }
}

export function mountColours(): void {
  const task = new Task();
  const example = new Task();
  board.onChange(() => example.cancel());
  const seen = inSight(element("colours"));
  watch([seen, board, view, shownSolution, anySolution], () => {
    const signal = task.begin();
    if (split && !seen.get()) return;
    update(signal).catch(
      (error) => signal.aborted || (element("colours-source").textContent = explain(error)),
    );
  });

  COLOURS.forEach((colour, index) =>
    onPress(element(`${colour}-next`), () => {
      if (!split) return;
      split.chosen[index] = (split.chosen[index] + 1) % split.halves[index].ways.length;
      draw();
      announce("colours", `${byId(`${colour}-board`, SVGSVGElement).getAttribute("aria-label")}.`);
    }),
  );
  onPress(element("colours-another"), showRandomSolution);
  onPress(element("colours-larger"), () => {
    // It can only fail by being called off.
    showExample(example.begin()).catch(() => {});
    element("colours-another").hidden = false;
    element("colours-another").focus({ preventScroll: true });
  });
}
