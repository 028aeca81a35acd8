export { serveDirectory } from "../../scripts/serve.mjs";
