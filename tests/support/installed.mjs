// The package as users get it: packed, and installed outside the checkout.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createProject, writeFiles } from "./project.mjs";

export const projectDir = createProject();
export const cliPath = join(projectDir, "node_modules/nqueens-wasm/dist/cli.js");

// Importing by name from inside the project goes through the package's `exports`.
writeFiles(projectDir, { "api.mjs": 'export * from "nqueens-wasm";\n' });
export const api = await import(pathToFileURL(join(projectDir, "api.mjs")).href);
