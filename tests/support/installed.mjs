// The package as users get it: packed, and installed outside the checkout.

import { join } from "node:path";
import { createProject, importInProject } from "./project.mjs";

export const projectDir = createProject();
export const cliPath = join(projectDir, "node_modules/nqueens-wasm/dist/cli.js");
export const api = await importInProject(projectDir, "nqueens-wasm");
