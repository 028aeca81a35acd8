// Reads boards from text, and shows the reading before it replaces the board.

import { parseBoards, type ParseOptions } from "nqueens-wasm";
import { drawDiagram, piece } from "../board/diagram.js";
import { editBoard } from "../board/edits.js";
import { describeBoard, type FullBoard, MAX_SIZE, squareNames } from "../board/model.js";
import { announce } from "../ui/announce.js";
import { byId, element, onPress, setAvailable, setText } from "../ui/dom.js";
import { explain, fieldsOf } from "../ui/errors.js";
import { formatList, quote, sentence } from "../ui/format.js";

/** Beyond this many, the picture has to speak for itself. */
const MAX_NAMED = 12;

/** For each option of the library: the controls that set it, and what to ask for. */
const REMEDIES = new Map([
  ["n", { names: ["n"], words: "Check “Size”." }],
  ["base", { names: ["base"], words: "Check “Numbers start at”." }],
  ["pairs", { names: ["pairs"], words: "Choose under “Pairs are”." }],
  [
    "symbols",
    {
      names: ["queen", "blocked", "empty"],
      words: "Say what it means under “Queen symbol”, “Blocked symbol” or “Empty symbol”.",
    },
  ],
]);

const text = byId("paste-text", HTMLTextAreaElement);
const which = byId("paste-which", HTMLInputElement);
const controls = [...element("paste-options").querySelectorAll<HTMLInputElement>("input, select")];
let boards: FullBoard[] = [];

function chosenOptions(): ParseOptions {
  const value = (name: string): string =>
    controls.find(({ id }) => id === `paste-${name}`)?.value.trim() ?? "";
  const options: ParseOptions = {};
  if (value("n")) options.n = Number(value("n"));
  if (value("base")) options.base = value("base") === "1" ? 1 : 0;
  if (value("pairs")) options.pairs = value("pairs") === "blocked" ? "blocked" : "queens";
  for (const meaning of ["queen", "blocked", "empty"] as const) {
    if (value(meaning)) options.symbols = { ...options.symbols, [meaning]: value(meaning) };
  }
  return options;
}

/** Options settle one text. Left over, they could make the next one a different board. */
function forgetOptions(): void {
  for (const control of controls) control.value = "";
  which.value = "1";
}

function complain(error: unknown): string {
  const { code, option = "", reason } = fieldsOf(error);
  // A symbol's option is "symbols.queen", for one.
  const [name, symbol] = option.split(".") as [string, string?];
  const remedy = REMEDIES.get(name);
  const faulty = symbol ? [symbol] : (remedy?.names ?? []);
  for (const control of faulty) element(`paste-${control}`).setAttribute("aria-invalid", "true");
  if (symbol)
    return "Each symbol can have one meaning, and cannot be a space, a separator, a quote or a bracket.";
  if (code === "ERR_OPTION_INVALID") return `“Size” must be a whole number from 1 to ${MAX_SIZE}.`;
  return `${reason ? sentence(reason) : explain(error)} ${remedy?.words ?? ""}`;
}

/** The box has no line numbers, so the line at fault is quoted. */
function quoteLine(error: unknown): string {
  const { line } = fieldsOf(error);
  const lines = text.value.trimEnd().split("\n");
  const quoted = line && lines.length > 1 && lines[line - 1]?.trim();
  return quoted ? `Line ${line} is ${quote(quoted, 60)}.` : "";
}

function chosenBoard(): FullBoard | undefined {
  const chosen = boards.at(boards.length > 1 && which.validity.valid ? which.valueAsNumber - 1 : 0);
  return chosen && chosen.n >= 1 && chosen.n <= MAX_SIZE ? chosen : undefined;
}

function preview(problem = ""): void {
  which.max = String(boards.length);
  const chosen = chosenBoard();
  const unfit = !chosen && boards.length > 0;
  setText(
    element("paste-error"),
    unfit ? `The page shows boards of 1 to ${MAX_SIZE} rows, and this is not one.` : problem,
  );
  element("paste-several").hidden = boards.length < 2;
  element("paste-total").textContent = `of ${boards.length}`;
  element("paste-preview").hidden = !chosen;
  setAvailable(element("paste-load"), chosen !== undefined);
  if (!chosen) return;

  const { n, queens, blocked } = chosen;
  const named = (label: string, squares: FullBoard["queens"]): string =>
    squares.length > 0 && squares.length <= MAX_NAMED
      ? ` ${label}: ${formatList(squareNames(n, squares))}.`
      : "";
  const reading = `Read as ${describeBoard(chosen)}.${named("Queens", queens)}${named("Blocked", blocked)}`;
  element("paste-reading").textContent = reading;
  announce("paste", reading);
  const pieces = queens.map((square) => piece(n, square, "settled"));
  drawDiagram(byId("paste-board", SVGSVGElement), chosen, "The board as it was read", pieces);
}

function read(): void {
  for (const control of controls) control.removeAttribute("aria-invalid");
  boards = [];
  element("paste-line").textContent = "";
  try {
    if (text.value.trim()) boards = parseBoards(text.value, chosenOptions());
    preview();
  } catch (error) {
    preview(complain(error));
    element("paste-line").textContent = quoteLine(error);
  }
}

export function mountPaste(): void {
  text.addEventListener("beforeinput", () => {
    if (text.value && text.selectionEnd - text.selectionStart === text.value.length) forgetOptions();
  });
  text.addEventListener("input", () => {
    if (!text.value) forgetOptions();
    read();
  });
  element("paste-options").addEventListener("input", read);
  which.addEventListener("input", () => preview());
  onPress(element("paste-load"), () => {
    const chosen = chosenBoard();
    if (!chosen) return;
    editBoard(chosen);
    announce("square", `Loaded ${describeBoard(chosen)}.`);
    element("board-frame").scrollIntoView({ block: "nearest" });
  });
  read();
}
