import assert from "node:assert/strict";
import { api } from "../support/installed.mjs";
import { buttonNamed, eventually, expectCount, expectText, pageTest, setSize } from "./harness.mjs";

function table(page) {
  return page.$$eval("#measurement-rows tr", (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
}

pageTest("the chart and table hold what this tab measured, by each method", async ({ page, visit }) => {
  await visit();
  await expectCount(page, 92);
  assert.deepEqual(
    (await table(page)).map((row) => row.slice(0, 2)),
    [["8", "92"]],
  );

  await buttonNamed(page, "Measure the methods").click();
  await eventually(async () => assert.ok((await table(page)).length > 9));
  await buttonNamed(page, "Stop measuring").click();
  const rows = await table(page);
  assert.deepEqual(
    rows.slice(0, 9).map((row) => row[1]),
    ["2", "10", "4", "40", "92", "352", "724", "2,680", "14,200"],
  );
  for (const row of rows.slice(0, 9)) for (const time of row.slice(2, 5)) assert.match(time, /\d m?s$/);
  for (const row of rows) assert.match(row[5], /^(–|[1-9][\d.]*×( slower)?)$/);
  assert.equal(await page.locator("#measurement-rows .agrees").count(), rows.length);
  for (const [markers, column] of [
    [".backtrack rect", 2],
    [".join path", 3],
    [".colours circle", 4],
  ]) {
    assert.equal(
      await page.locator(`#time-chart ${markers}`).count(),
      rows.filter((row) => row[column] !== "–").length,
    );
  }

  // On a log scale, equal ratios are equal distances: 4 to 40 is one decade, and so are 2 to 10 and 2 to 4 together.
  const [two, ten, four, forty] = await page.$$eval("#count-chart circle", (dots) =>
    dots.map((dot) => dot.cy.baseVal.value),
  );
  assert.ok(four > forty && Math.abs(four - forty - (two - ten) - (two - four)) < 0.01);
});

pageTest("nothing is timed while a heat map is being drawn", async ({ page, visit }) => {
  await visit("?n=22&view=heat");
  await expectText(page, "#estimate", /10/);
  await buttonNamed(page, "Draw the heat map").click();
  await expectText(page, "#heat-job p", /% done/);
  await buttonNamed(page, "Measure the methods").click();
  await expectText(page, "#race-job p", /^Stop the heat map first/);
  assert.deepEqual(await table(page), []);

  await buttonNamed(page, "Stop drawing").click();
  await expectText(page, "#race-job p", /^Each counts ever larger boards/);
  await buttonNamed(page, "Measure the methods").click();
  await buttonNamed(page, "Stop measuring").waitFor();
  await buttonNamed(page, "Draw the heat map").click();
  await expectText(page, "#race-job p", "Measuring stopped, because the heat map began.");

  // The count and the heat map of one board begin together.
  await visit("?n=13&view=heat");
  await expectCount(page, 73712);
  assert.deepEqual(await table(page), [["13", "73,712", "–", "–", "–", "–"]]);
});

pageTest("the slider counts by the method that the library picks", async ({ page, visit }) => {
  await visit();
  await setSize(page, 22);
  await buttonNamed(page, "Start").click();
  await eventually(async () => {
    const saved = await page.evaluate(() => localStorage.getItem("nqueens-wasm:count:n=22"));
    assert.equal(api.inspectCheckpoint(JSON.parse(saved).checkpoint).plan, api.describeCount(22).plan);
  });
  assert.equal(api.describeCount(22).method, "colours");
});
