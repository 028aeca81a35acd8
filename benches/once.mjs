// Times one call in this fresh process, from before the import: node once.mjs CALL N [OPTIONS]

import { library } from "./library.mjs";
import { plainCount } from "./plain.mjs";

/** @type {Record<string, (api: import("./library.mjs").Api, n: number, options: object) => unknown>} */
const CALLS = {
  plain: (_, n) => plainCount(n),
  count: (api, n, options) => api.count(n, options),
  countAsync: (api, n, options) => api.countAsync(n, options),
  squareCounts: (api, n) => api.squareCounts(n)[0].reduce((sum, count) => sum + count),
  solutions(api, n) {
    let listed = 0;
    for (const solution of api.solutions(n)) listed += solution.length / n;
    return listed;
  },
  /** Counts for three seconds, then aborts. */
  async abort(api, n) {
    const signal = AbortSignal.timeout(3000);
    return api.countAsync(n, { workers: 1, signal }).catch((/** @type {Error} */ error) => error.name);
  },
};

const [call, n, options = "{}"] = process.argv.slice(2);
const start = performance.now();
const answer = String(await CALLS[call](await library(), Number(n), JSON.parse(options)));
const seconds = (performance.now() - start) / 1000;
console.log(JSON.stringify({ answer, seconds, megabytes: process.resourceUsage().maxRSS / 1024 }));
