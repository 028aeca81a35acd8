// `npm start`: builds the page and serves it on loopback.

import { join } from "node:path";
import { build } from "./build/targets.mjs";
import { serveDirectory } from "./serve.mjs";
import { Failure, main, root } from "./shell.mjs";

/** Browsers keep a saved count per origin, so the port stays the same between runs where it can. */
const USUAL_PORT = 8080;

await main(async () => {
  const { PORT } = process.env;
  if (PORT && !(/^\d+$/.test(PORT) && Number(PORT) <= 65535)) {
    throw new Failure(`PORT must be a number from 0 to 65535, not "${PORT}".`);
  }
  await build(["page"]);

  const site = join(root, "www");
  const { url } = await serveDirectory(site, { port: Number(PORT || USUAL_PORT) }).catch((error) => {
    if (PORT) throw new Failure(`Cannot serve on port ${PORT}: ${error.message}`);
    return serveDirectory(site);
  });
  console.log(`\nThe page is at ${url} (Ctrl-C stops the server)`);
});
