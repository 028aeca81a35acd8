// `npm run build [-- TARGET...]`

import { build } from "./build/targets.mjs";
import { main } from "./shell.mjs";

await main(() => build(process.argv.slice(2)));
