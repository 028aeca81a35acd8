import { count } from "nqueens-wasm";
import { mountAddress } from "./address.js";
import { mountLowestBit } from "./bits/lowest-bit.js";
import { mountPlayer } from "./bits/player.js";
import { mountEdits } from "./board/edits.js";
import { mountHints } from "./board/hints.js";
import { mountBoardInput } from "./board/input.js";
import { mountSize } from "./board/size.js";
import { mountSolver } from "./board/solver.js";
import { mountStage } from "./board/stage.js";
import { mountColours } from "./colours/section.js";
import { mountCounter } from "./count/counter.js";
import { mountDevice } from "./count/device.js";
import { mountGrowthEstimates } from "./count/growth-estimates.js";
import { mountLocks } from "./count/locks.js";
import { mountRace } from "./count/race.js";
import { mountReport } from "./count/report.js";
import { mountResult } from "./count/result.js";
import { mountSaved } from "./count/saved.js";
import { mountSavedList } from "./count/saved-list.js";
import { mountCopy } from "./explore/copy.js";
import { mountHeatKey } from "./explore/heat-key.js";
import { mountHeatMap } from "./explore/heat-map.js";
import { mountExplorePanel } from "./explore/panel.js";
import { mountPaste } from "./explore/paste.js";
import { mountPuzzle, play } from "./explore/puzzle.js";
import { mountStepper } from "./explore/stepper.js";
import { element } from "./ui/dom.js";
import { explain } from "./ui/errors.js";

/** Whether the library can compile its WebAssembly here. If it cannot, the page says what is missing. */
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
  // First, so that the other sections begin with the link's board.
  mountAddress();

  mountEdits();
  mountSize();
  mountStage();
  mountSolver();
  mountBoardInput(play);
  mountHints();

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

  mountSaved();
  mountLocks();
  mountResult();
  mountDevice();
  mountReport();
  mountRace();
  mountGrowthEstimates();
  mountSavedList();
  // Last, so that the setting up of the page is not part of the first count's time.
  mountCounter();
}
