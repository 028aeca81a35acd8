import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { api } from "../support/installed.mjs";
import {
  buttonNamed,
  eventually,
  expectCount,
  expectText,
  pageTest,
  setSize,
  useOneThread,
} from "./harness.mjs";

/** The contents of localStorage as the first release wrote them. Never regenerate this file. */
const VERSION_1 = JSON.parse(readFileSync(new URL("saved-counts-v1.json", import.meta.url), "utf8"));

const keyOf = (n) => `nqueens-wasm:count:n=${n}`;
const storage = (page) => page.evaluate(() => ({ ...localStorage }));

async function store(page, entries) {
  await page.evaluate((entries) => Object.assign(localStorage, entries) && null, entries);
}

async function unitsSaved(page, n) {
  return api.inspectCheckpoint(JSON.parse((await storage(page))[keyOf(n)]).checkpoint).unitsDone;
}

function table(page) {
  return page.$$eval("#measurement-rows tr", (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
}

pageTest("the chart and table hold what this tab measured, by both methods", async ({ page, visit }) => {
  await visit();
  await expectCount(page, 92);
  assert.deepEqual(
    (await table(page)).map((row) => row.slice(0, 2)),
    [["8", "92"]],
  );

  await buttonNamed(page, "Measure both methods").click();
  await eventually(async () => assert.ok((await table(page)).length > 9));
  await buttonNamed(page, "Stop measuring").click();
  const rows = await table(page);
  assert.deepEqual(
    rows.slice(0, 9).map((row) => row[1]),
    ["2", "10", "4", "40", "92", "352", "724", "2,680", "14,200"],
  );
  for (const row of rows.slice(0, 9)) for (const time of row.slice(2, 4)) assert.match(time, /\d m?s$/);
  assert.equal(await page.locator("#measurement-rows .agrees").count(), rows.length);
  assert.equal(
    await page.locator("#time-chart .backtrack rect").count(),
    rows.filter((row) => row[2] !== "–").length,
  );
  assert.equal(
    await page.locator("#time-chart .join circle").count(),
    rows.filter((row) => row[3] !== "–").length,
  );

  // On a log scale, equal ratios are equal distances: 4 to 40 is one decade, and so are 2 to 10 and 2 to 4 together.
  const [two, ten, four, forty] = await page.$$eval("#count-chart circle", (dots) =>
    dots.map((dot) => dot.cy.baseVal.value),
  );
  assert.ok(four > forty && Math.abs(four - forty - (two - ten) - (two - four)) < 0.01);
});

pageTest("a long count survives a reload, the slider and other counts", async ({ page, visit }) => {
  await useOneThread(page);
  await visit("?n=21");
  await buttonNamed(page, "Start").click();
  await eventually(async () => assert.ok((await unitsSaved(page, 21)) > 0));
  await page.reload();
  await expectText(page, "#count-job p", /% is counted\. The rest should take about/);
  const before = await unitsSaved(page, 21);

  await setSize(page, 22);
  await buttonNamed(page, "Start").click();
  await eventually(() => unitsSaved(page, 22));
  await setSize(page, 10);
  await expectCount(page, 724);
  await expectText(page, "#saved-link", "2 unfinished counts to continue");
  assert.equal(await unitsSaved(page, 21), before);

  await setSize(page, 21);
  await buttonNamed(page, "Continue").click();
  await eventually(async () => assert.ok((await unitsSaved(page, 21)) > before));
  assert.equal(await page.textContent("output#count"), "");
});

pageTest("a checkpoint made in the browser finishes in Node", async ({ page, visit }) => {
  await useOneThread(page);
  // The worker is never sent a second batch of units, so the count is partly done on any machine.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      this.messages = (this.messages ?? 0) + 1;
      if (this.messages <= 2) post.call(this, message);
    };
  });
  await visit("?n=18");
  await expectText(page, "#count-job p", /% done/);
  await page.waitForTimeout(2000); // A count that began by itself is saved from then on.
  await buttonNamed(page, "Stop").click();

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    buttonNamed(page, "Download 18 × 18").click(),
  ]);
  const resume = readFileSync(await download.path(), "utf8");
  const { partial, complete } = api.inspectCheckpoint(resume);
  assert.ok(partial > 0n && !complete);
  assert.equal(await api.countAsync(18, { resume }), 666090624n);
});

pageTest("progress saved by version 1 is offered, and finishes exactly", async ({ page, visit }) => {
  await visit();
  await store(page, VERSION_1);
  await visit("?n=17");
  await expectText(page, "#count-job p", /% is counted/);
  assert.equal(await page.textContent("output#count"), "");
  await buttonNamed(page, "Continue").click();
  await expectCount(page, 95815104);
  assert.deepEqual(await table(page), [], "part of that time was not measured in this tab");

  // It took long enough to be worth keeping.
  await page.reload();
  await expectCount(page, 95815104);
  await expectText(page, "#time", /^Counted earlier/);
  assert.deepEqual(await table(page), []);

  await buttonNamed(page, "Resume 16 × 16 with 1 queen and 1 blocked square").click();
  await expectCount(page, api.count({ n: 16, queens: [[0, 1]], blocked: [[15, 0]] }));
});

pageTest(
  "progress that cannot be read is reported, and kept until it is discarded",
  async ({ page, visit }) => {
    const good = VERSION_1[keyOf(17)];
    const entries = {
      [keyOf(9)]: good.slice(0, -20),
      [keyOf(10)]: good,
      [keyOf(17)]: good.replace(/"units\\":\s*/, "$&1"),
      [keyOf(22)]: JSON.stringify({ ...JSON.parse(good), version: 2 }),
    };
    await visit();
    await store(page, entries);
    await visit("?n=10");
    await expectCount(page, 724);
    assert.equal(await page.getByText("cannot be read").count(), 4);
    await expectText(page, "#saved-list", /A newer version of the page saved it/);
    await setSize(page, 22);
    await buttonNamed(page, "Start").click();
    await expectText(page, "#storage-note", /cannot store/);
    await page.reload();
    assert.deepEqual(await storage(page), entries);

    page.once("dialog", (dialog) => dialog.dismiss());
    await buttonNamed(page, "Discard n=22").click();
    assert.deepEqual(await storage(page), entries);
    page.once("dialog", (dialog) => dialog.accept());
    await buttonNamed(page, "Discard n=22").click();
    assert.deepEqual(Object.keys(await storage(page)).sort(), [10, 17, 9].map(keyOf));
  },
);

const BROKEN_STORAGE = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Storage is full.", "QuotaExceededError");
    };
  },
  forbidden: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    }),
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  pageTest(`where storage is ${state}, it still counts, stops and continues`, async ({ page, visit }) => {
    await useOneThread(page);
    await page.addInitScript(breakStorage);
    await visit("?n=21");
    await buttonNamed(page, "Start").click();
    await expectText(page, "#storage-note", /cannot store/);
    await buttonNamed(page, "Stop").click();
    await buttonNamed(page, "Continue").click();
    await expectText(page, "#count-job p", /% done/);
    await setSize(page, 12);
    await expectCount(page, 14200);
  });
}
