// Eight bits to flip, with the two's complement worked out beneath them.

import { button, element, html, times, withCode } from "../ui/dom.js";
import { bitBoxes, columnsOf, hasBit, labelLine } from "./mask.js";

const WIDTH = 8;
/** The first value shown. It has 0s below its lowest 1 for the carry to cross, and both 0s and 1s above. */
const EXAMPLE = 0b01101000;

function explain(pos: number): string {
  const [lowest] = columnsOf(pos, WIDTH);
  if (lowest === undefined)
    return "With no bit set, the carry runs off the end: `0 & -0` is 0, and there is nothing to pick.";
  const carry =
    lowest === 0
      ? "The added 1 lands on bit 0 at once"
      : `The carry runs from bit 0 and stops at bit ${lowest}`;
  return `${carry}, so \`${pos} & -${pos}\` is ${pos & -pos}.`;
}

function line(label: string, note: string, colour: string, bits: HTMLElement): HTMLElement {
  const name = html("p", {}, html("code", {}, label), html("small", {}, note));
  return html("div", { class: `mask ${colour}` }, name, bits);
}

export function mountLowestBit(): void {
  let pos = EXAMPLE;
  const switches = times(WIDTH, (bit) =>
    button("", () => {
      pos ^= 1 << bit;
      render();
    }),
  );
  const worked = html("div");
  element("complement").append(
    labelLine("bit", WIDTH, (bit) => bit),
    labelLine("worth", WIDTH, (bit) => 2 ** bit),
    line(
      "pos",
      "",
      "pos",
      html("div", { class: "bits", role: "group", "aria-label": "Bits of pos" }, ...switches),
    ),
    worked,
  );

  function result(label: string, note: string, colour: string, mask: number): HTMLElement {
    const boxes = bitBoxes(mask, WIDTH);
    for (const bit of columnsOf(pos & -pos, WIDTH)) boxes[bit]?.classList.add("lowest");
    const spoken = `From bit 0: ${boxes.map((box) => box.textContent).join(" ")}`;
    return line(
      label,
      note,
      colour,
      html("div", { class: "bits", role: "img", "aria-label": spoken }, ...boxes),
    );
  }

  function render(): void {
    switches.forEach((control, bit) => {
      const on = hasBit(pos, bit);
      control.textContent = on ? "1" : "0";
      control.classList.toggle("on", on);
      control.classList.toggle("lowest", hasBit(pos & -pos, bit));
      control.setAttribute("aria-label", `Bit ${bit} is ${control.textContent}`);
    });
    worked.replaceChildren(
      result("~pos", "flip", "negated", ~pos),
      result("-pos", "add 1", "negated", -pos),
      result("p", "pos & -pos", "p", pos & -pos),
    );
    element("complement-text").replaceChildren(...withCode(explain(pos)));
  }

  render();
}
