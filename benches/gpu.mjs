// The GPU beside the CPU, in Chromium, and what feeding it costs the CPU.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { serveDirectory } from "../src/js/cli/server.mjs";
import { launchChromium } from "../scripts/tools/chromium.mjs";
import { header, known, race, row } from "./race.mjs";

/** @typedef {import("./run.mjs").Settings} Settings */
/** @typedef {import("playwright-core").Page} Page */

/** A software adapter takes minutes for anything larger. */
const SOFTWARE_SIZES = [12, 13, 14];
const FED_SIZES = [20, 22, 24];
/** The first so many units of each. The plan's order makes them a fair mix. */
const FED_UNITS = 8;
/** The clocks tick every 10 ms, so the units are fed, and counted, several times. */
const [REPLAYS, RECOUNTS] = [200, 5];

/** @param {string} path */
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/**
 * Opens the package's address in a Chromium that uses the machine's GPU, or else its software adapter.
 * @param {(page: Page, isSoftware: boolean) => Promise<void>} use
 */
async function withPage(use) {
  const vulkan = process.platform === "linux" ? ["--enable-features=Vulkan"] : [];
  const args = ["--enable-gpu", "--enable-unsafe-webgpu", ...vulkan];
  const browser = await launchChromium({ args, ignoreDefaultArgs: ["--disable-gpu"] });
  const server = await serveDirectory(inProject("dist"));
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}index.js`);
    const { name, software } = await page.evaluate(async () => {
      /** @type {import("./library.mjs").Api} */
      const api = await import(location.href);
      let found = { name: "", software: false };
      await api.countAsync(8, { device: "gpu", onDevice: (gpu) => gpu && (found = gpu) });
      return found;
    });
    const caveat = software ? ". It is a software adapter, whose times say nothing of a GPU's" : "";
    console.log(`Chromium ${browser.version()}, on ${name}${caveat}.\n`);
    await use(page, software);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

/**
 * Whole counts. Each time includes starting the workers, or opening the device and its self-check.
 * @param {Settings} settings
 */
export function gpu({ sizes, rounds }) {
  return withPage(async (page, isSoftware) => {
    /** @type {(n: number, options: import("nqueens-wasm").AsyncOptions) => import("./race.mjs").Program} */
    const counting = (n, options) => () =>
      page.evaluate(
        async ({ n, options }) => {
          const start = performance.now();
          const answer = String(await (await import(location.href)).countAsync(n, options));
          return { answer, seconds: (performance.now() - start) / 1000 };
        },
        { n, options },
      );
    /** @type {import("nqueens-wasm").AsyncOptions[]} */
    const ways = [{ device: "cpu", workers: 1 }, { device: "cpu" }, { device: "gpu" }, { device: "auto" }];
    header("n", "one worker, s", "all workers, s", "GPU, s", "auto, s");
    for (const n of isSoftware ? SOFTWARE_SIZES : sizes) {
      const results = await race(
        ways.map((options) => [counting(n, options), known(n).all]),
        rounds,
      );
      row(n, ...results.map(({ seconds }) => seconds));
    }
  });
}

/**
 * Runs in the page. The device measures each unit's lists once. After that it is given every command, but with
 * no workgroups to run and nothing to clear, so that only the cost of preparing and sending them is left.
 * @param {{ n: number, units: number, replays: number }} settings
 */
async function prepareReplay({ n, units, replays }) {
  /** @type {typeof import("../tests/gpu/units.mjs")} */
  const { Card, Kernel, layOut, planOf, UNITS_AT_ONCE } = Reflect.get(globalThis, "kernel");
  const device = await /** @type {GPUAdapter} */ (await navigator.gpu.requestAdapter()).requestDevice();
  const [card, plan] = [await Card.open(device), planOf(n)];
  /** @type {bigint[][][]} each unit's answers, in order */
  const answers = Array.from({ length: units }, () => []);
  /** @type {(unit: number, ask: typeof card.ask) => Promise<number>} */
  const feed = async (unit, ask) => {
    const kernel = new Kernel(/** @type {typeof card} */ ({ ask, reserve: card.reserve.bind(card) }));
    return (await kernel.count(layOut(plan.tiles, unit), () => {})).pairs;
  };

  for (let unit = 0; unit < units; unit++) {
    await feed(unit, async (words, sums, check, give) => {
      // Only the question that fills the tables clears anything, and it starts with that.
      let isFilling = false;
      const answer = await card.ask(words, sums, check, ({ run }) =>
        give({
          clear: () => (isFilling = true),
          run: async (...how) => void (isFilling || (await run(...how))),
        }),
      );
      answers[unit].push(answer);
      return answer;
    });
  }

  let sent = { pairs: 0, up: 0, down: 0 };
  const write = device.queue.writeBuffer.bind(device.queue);
  device.queue.writeBuffer = (
    buffer,
    offset,
    /** @type {Uint32Array} */ words,
    from,
    count = words.length,
  ) => {
    sent.up += 4 * count;
    write(buffer, offset, words, from, count);
  };
  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  /** @param {number} unit */
  async function replay(unit) {
    let asked = 0;
    const pairs = await feed(unit, async (words, sums, check, give) => {
      sent.down += 8 * sums;
      await card
        .ask(words, sums, check, ({ clear, run }) =>
          give({
            clear: (buffer) => clear(buffer, 4),
            run: (shader, workgroups, _, step) => run(shader, workgroups, Number.EPSILON, step),
          }),
        )
        .catch((error) => /workgroups ran/.test(error.message) || Promise.reject(error));
      return answers[unit][asked++];
    });
    sent.pairs += pairs;
  }
  return {
    async feed() {
      sent = { pairs: 0, up: 0, down: 0 };
      GPUComputePassEncoder.prototype.dispatchWorkgroups = function () {
        dispatchWorkgroups.call(this, 0);
      };
      let next = 0;
      const go = async () => {
        while (next < replays * units) await replay(next++ % units);
      };
      await Promise.all(Array.from({ length: UNITS_AT_ONCE }, go));
      GPUComputePassEncoder.prototype.dispatchWorkgroups = dispatchWorkgroups;
      return sent;
    },
    /** @param {number} times */
    count(times) {
      for (let i = 0; i < times * units; i++) plan.onCpu(i % units);
    },
  };
}

/** What the CPU does for each 10¹² pairs of placements that a GPU covers. It is the same for any card. */
export function feeding() {
  return withPage(async (page) => {
    const entryPoints = [inProject("tests/gpu/units.mjs")];
    const { outputFiles } = await build({ entryPoints, bundle: true, globalName: "kernel", write: false });
    await page.addScriptTag({ content: outputFiles[0].text });
    const browser = /** @type {import("playwright-core").Browser} */ (page.context().browser());
    const session = await browser.newBrowserCDPSession();
    const clocks = async () => {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      return ["renderer", "GPU"].map((kind) =>
        processInfo.reduce((sum, { type, cpuTime }) => sum + (type === kind ? cpuTime : 0), 0),
      );
    };
    /**
     * @template T
     * @param {() => Promise<T>} run
     * @returns {Promise<[T, number, number]>} with the CPU seconds of the page's process, and of the GPU's
     */
    async function clocked(run) {
      const [before, result, after] = [await clocks(), await run(), await clocks()];
      return [result, after[0] - before[0], after[1] - before[1]];
    }

    console.log("For each 10¹² pairs:\n");
    header("n", "KB up", "KB down", "preparing, s", "counting, s", "counting / preparing", "GPU process, s");
    for (const n of FED_SIZES) {
      const replay = await page.evaluateHandle(prepareReplay, { n, units: FED_UNITS, replays: REPLAYS });
      // The first of each lets the engine optimise, as a count's first second would.
      await replay.evaluate((it) => (it.count(1), it.feed()));
      const [{ pairs, up, down }, preparing, driving] = await clocked(() =>
        replay.evaluate((it) => it.feed()),
      );
      const [, recounting] = await clocked(() => replay.evaluate((it, times) => it.count(times), RECOUNTS));
      const per = (/** @type {number} */ amount) => (amount * 1e12) / pairs;
      const counting = (recounting * REPLAYS) / RECOUNTS;
      row(
        n,
        per(up / 1000),
        per(down / 1000),
        per(preparing),
        per(counting),
        counting / preparing,
        per(driving),
      );
    }
  });
}
