export { launchChromium } from "../../scripts/tools/chromium.mjs";
