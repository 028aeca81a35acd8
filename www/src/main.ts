import { count } from "nqueens-wasm";
import { mountAddress } from "./address.js";
import { mountLowestBit } from "./bits/lowest-bit.js";
import { mountPlayer } from "./bits/player.js";
import { mountEdits } from "./board/edits.js";
import { mountBoardInput } from "./board/input.js";
import { mountSize } from "./board/size.js";
import { mountSolver } from "./board/solver.js";
import { mountStage } from "./board/stage.js";
import { mountColours } from "./colours/section.js";
import { mountCounter } from "./count/counter.js";
import { mountDevice } from "./count/device.js";
import { mountRace } from "./count/race.js";
import { mountReport } from "./count/report.js";
import { mountSavedList } from "./count/saved-list.js";
import { mountGrowthEstimates } from "./count/growth-estimates.js";
import { mountCopy } from "./explore/copy.js";
import { mountHeatKey } from "./explore/heat-key.js";
import { mountHeatMap } from "./explore/heat-map.js";
import { mountExplorePanel } from "./explore/panel.js";
import { mountPaste } from "./explore/paste.js";
import { mountPuzzle } from "./explore/puzzle.js";
import { mountStepper } from "./explore/stepper.js";
import { element } from "./ui/dom.js";
import { explain } from "./ui/errors.js";

/** The library's first call compiles its WebAssembly, and says what is missing if it cannot. */
function checkEngine(): boolean {
  try {
    count(1);
    return true;
  } catch (error) {
    element("app").hidden = element("nav").hidden = true;
    element("unsupported").hidden = false;
    element("unsupported-cause").textContent = explain(error);
    return false;
  }
}

if (checkEngine()) {
  // First, so that the other parts begin with the link's board.
  mountAddress();

  mountEdits();
  mountSize();
  mountStage();
  mountSolver();
  mountBoardInput();

  mountExplorePanel();
  mountStepper();
  mountPuzzle();
  mountHeatMap();
  mountHeatKey();
  mountPaste();
  mountCopy();

  mountPlayer();
  mountLowestBit();
  mountColours();

  mountDevice();
  mountReport();
  mountRace();
  mountGrowthEstimates();
  mountSavedList();
  // Last, so that the setting up of the page is not part of the first count's time.
  mountCounter();
}
