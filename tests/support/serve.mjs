export { serveDirectory } from "../../src/js/cli/server.mjs";
