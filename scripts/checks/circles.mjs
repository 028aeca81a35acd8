// Fails if the crate's modules import each other in a circle.

import { join } from "node:path";
import { Failure, main, root } from "../shell.mjs";
import { findCircles } from "./rust-modules.mjs";

await main(() => {
  const circles = findCircles(join(root, "src"));
  if (circles.length === 0) return;
  throw new Failure(circles.map((circle) => ["A circle of imports:", ...circle].join("\n  ")).join("\n\n"));
});
