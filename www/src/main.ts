import { count } from "nqueens-wasm";
import { mountAddress } from "./address.js";
import { mountLowestBit } from "./bits/lowest-bit.js";
import { mountPlayer } from "./bits/player.js";
import { mountEdits } from "./board/edits.js";
import { mountGrid } from "./board/grid.js";
import { mountBoardInput } from "./board/input.js";
import { mountCounter } from "./count/counter.js";
import { mountRace } from "./count/race.js";
import { mountReport } from "./count/report.js";
import { mountSavedList } from "./count/saved-list.js";
import { mountCopy } from "./explore/copy.js";
import { mountHeatKey } from "./explore/heat-key.js";
import { mountHeatMap } from "./explore/heat-map.js";
import { mountExplorePanel } from "./explore/panel.js";
import { mountPaste } from "./explore/paste.js";
import { mountStepper } from "./explore/stepper.js";
import { part } from "./ui/dom.js";
import { messageOf } from "./ui/format.js";

/** The library's first call compiles its WebAssembly, and says what is missing if it cannot. */
function checkEngine(): boolean {
  try {
    count(1);
    return true;
  } catch (error) {
    part("app").hidden = part("nav").hidden = true;
    part("unsupported").hidden = false;
    part("unsupported-cause").textContent = messageOf(error);
    return false;
  }
}

if (checkEngine()) {
  // First, so that the other parts begin with the link's board.
  mountAddress();

  mountEdits();
  mountGrid();
  mountBoardInput();

  mountExplorePanel();
  mountStepper();
  mountHeatMap();
  mountHeatKey();
  mountPaste();
  mountCopy();

  mountPlayer();
  mountLowestBit();

  mountReport();
  mountRace();
  mountSavedList();
  // Last, so that the setting up of the page is not part of the first count's time.
  mountCounter();
}
