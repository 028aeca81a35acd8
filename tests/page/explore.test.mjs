import assert from "node:assert/strict";
import {
  buttonNamed,
  eventually,
  expectAnnounced,
  expectCount,
  expectText,
  pageTest,
  setSize,
  square,
  squares,
} from "./harness.mjs";

const expectQuery = (page, query) => eventually(() => assert.equal(new URL(page.url()).search, query));
const isAvailable = async (page, name) =>
  (await buttonNamed(page, name).getAttribute("aria-disabled")) === "false";

pageTest("it steps through all solutions, or the fundamental ones", async ({ page, visit }) => {
  await visit("?n=5");
  const seen = [];
  for (let index = 1; index <= 10; index++) {
    if (index > 1) await buttonNamed(page, "Next solution").click();
    await expectText(page, "#solution-text", `Solution ${index} of 10`);
    seen.push((await squares(page, ".queen")).join());
  }
  assert.equal(new Set(seen).size, 10);
  assert.equal(await isAvailable(page, "Next solution"), false);
  await buttonNamed(page, "Previous solution").click();
  await expectAnnounced(page, /Solution 9 of 10: e5, b4, d3, a2, c1\./);
  assert.equal((await squares(page, ".queen")).join(), seen[8]);

  await page.click("#explore-link");
  await page.check("#fundamental");
  await expectText(page, "#solution-text", "Fundamental solution 1 of 2");
  await buttonNamed(page, "Next solution").click();
  await expectText(page, "#solution-text", "Fundamental solution 2 of 2");
  assert.deepEqual(await squares(page, ".queen"), ["b5", "e4", "c3", "a2", "d1"]);
  await setSize(page, 8);
  await expectText(page, "#solution-text", "Fundamental solution 1 of 12");
  await expectCount(page, 92);
  await expectQuery(page, "?n=8&fundamental=1");
});

pageTest("a board with no solution says so, even a large one", async ({ page, visit }) => {
  await visit("?n=3");
  await expectText(page, "#solution-text", "This board has no solution");
  assert.deepEqual(await squares(page, ".queen"), []);

  // The bottom two rows keep only a1 and b2, which a search from the top would take years to reach.
  const files = [..."abcdefghijklmnopqrstuvwx"];
  const blocked = files
    .flatMap((file) => [`${file}1`, `${file}2`])
    .filter((name) => !["a1", "b2"].includes(name));
  await visit(`?n=24&blocked=${blocked}`);
  await expectText(page, "#solution-text", "This board has no solution");
});

pageTest("clicks place, remove and block, and the count follows", async ({ page, visit }) => {
  await visit();
  await square(page, "b4").click();
  await square(page, "d5").click();
  await expectCount(page, 2);
  await expectText(page, "#count-unit", "completions");
  await expectText(page, "#published", "");
  await expectText(page, "#solution-text", "Solution 1 of 2");
  assert.deepEqual(await squares(page, ".queen"), ["e8", "a7", "h6", "d5", "b4", "g3", "c2", "f1"]);
  await expectQuery(page, "?n=8&queens=b4,d5");
  const attacked = await squares(page, ".attacked");
  for (const name of ["b8", "h4", "f8", "a3", "h1"]) assert.ok(attacked.includes(name), name);
  assert.ok(!attacked.includes("c8"));

  await square(page, "b7").click();
  await expectCount(page, 0);
  assert.deepEqual(await squares(page, ".conflict"), ["b7", "d5", "b4"]);
  await square(page, "b7").click();
  await expectCount(page, 2);

  await page.getByLabel("Blocks a square").check();
  await square(page, "a7").click();
  await expectCount(page, 1);
  await expectQuery(page, "?n=8&queens=b4,d5&blocked=a7");

  await setSize(page, 9);
  await setSize(page, 10);
  await expectCount(page, 724);
  await buttonNamed(page, "Undo").click();
  await expectCount(page, 1);
  await page.getByLabel("My queens").check();
  assert.deepEqual(await squares(page, ".queen"), ["d5", "b4"]);
  await buttonNamed(page, "Clear the board").click();
  await expectCount(page, 92);
});

pageTest("the heat map has a legend and numbers, and follows each move", async ({ page, visit }) => {
  const topRow = (selector) => page.locator(selector).allTextContents();
  await visit("?view=heat");
  await expectText(page, "#heat-legend", /^0\s*4\s*18$/);
  const published = ["4", "8", "16", "18", "18", "16", "8", "4"]; // OEIS A059963
  assert.deepEqual(await topRow("#board > :first-child > *"), published);
  assert.deepEqual(await topRow("#heat-table tr:nth-child(2) td"), published);
  assert.equal(await square(page, "a8").getAttribute("class"), "heat-1");
  assert.equal(await square(page, "d8").getAttribute("class"), "heat-7");
  await square(page, "c8").hover();
  await expectText(page, "#heat-readout", "c8 has a queen in 16 solutions.");

  await square(page, "b4").click();
  await square(page, "d5").click();
  await eventually(async () =>
    assert.deepEqual(await topRow("#heat-table tr:nth-child(2) td"), [..."00002000"]),
  );
  assert.equal(await square(page, "e8").getAttribute("aria-label"), "e8, a queen in 2 solutions");
});

pageTest("a costly heat map waits for a click, and can be stopped", async ({ page, visit }) => {
  await visit("?n=22&view=heat");
  await expectText(page, "#heat-job p", /^This heat map may take/);
  assert.equal(page.workers().length, 0);
  await buttonNamed(page, "Draw the heat map").click();
  await eventually(() => assert.ok(page.workers().length > 0));
  await buttonNamed(page, "Stop drawing").click();
  await eventually(() => assert.equal(page.workers().length, 0));
  assert.equal(await page.isVisible("#heat-legend"), false);
});

async function paste(page, text) {
  await page.fill("#paste-text", text);
  await buttonNamed(page, "Load the board").click();
}

pageTest(
  "a board copied out in any notation pastes back",
  async ({ page, visit }) => {
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await visit("?n=8&queens=b4,d5");
    await page.click("#paste summary");
    await page.click("#copy summary");
    for (const notation of ["grid", "list", "algebraic", "fen", "json"]) {
      await expectText(page, "#solution-text", /^Solution 1 of/);
      await page.selectOption("#copy-notation", notation);
      await buttonNamed(page, "Copy the text").click();
      await expectText(page, "#copy-status", "Copied.");
      await setSize(page, 4);
      await paste(page, await clipboard());
      await expectQuery(page, "?n=8&queens=a7,b4,c2,d5,e8,f1,g3,h6");
    }
    await buttonNamed(page, "Copy link").click();
    await expectText(page, "#link-status", "Link copied.");
    assert.equal(await clipboard(), page.url());

    await paste(page, "Q..#\n....\n....\n....");
    await expectQuery(page, "?n=4&queens=a4&blocked=d4");
    await page.selectOption("#copy-notation", "fen");
    await expectText(page, "#copy-status", /blocked/);
    assert.equal(await isAvailable(page, "Copy the text"), false);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("unclear text is refused with the cause, and an option settles it", async ({ page, visit }) => {
  await visit("?n=6&queens=b6");
  await page.click("#paste summary");
  await paste(page, `${".".repeat(25)}\n`.repeat(25));
  await expectText(page, "#paste-error", /25 rows.*1 to 24/);
  await paste(page, ".x..\n....\n....\n....");
  await expectText(page, "#paste-error", /symbols/);
  await expectQuery(page, "?n=6&queens=b6");

  await page.getByLabel("Queen symbol").fill("x");
  await buttonNamed(page, "Load the board").click();
  await expectQuery(page, "?n=4&queens=b4");
  await expectText(page, "#paste-error", "");
});

pageTest("released links keep their meaning", async ({ page, visit }) => {
  await visit("?n=8&queens=B4%2Cd5,b4&blocked=a7&view=mine&utm_source=class");
  await expectCount(page, 1);
  assert.deepEqual(await squares(page, ".queen"), ["d5", "b4"]);
  assert.deepEqual(await squares(page, ".blocked"), ["a7"]);
  await visit("?n=10&queens=a10");
  await expectCount(page, 64);
  await visit("?fundamental=1");
  await expectText(page, "#solution-text", "Fundamental solution 1 of 12");

  await page.getByRole("link", { name: "Watch the bits" }).click();
  await page.selectOption("#search-size", "4");
  await expectCount(page, 2);
  await page.goBack();
  await expectCount(page, 92);
});

pageTest("a bad link shows a message and the empty 8 × 8 board", async ({ page, visit }) => {
  const links = {
    "?n=25": /from 1 to 24, not “25”/,
    "?n=0": /not “0”/,
    "?n=1e1": /not “1e1”/,
    "?n=5&n=6": /n more than once/,
    "?n=6&queens=a1,g2": /“g2” is not a square of the 6 × 6 board/,
    "?n=6&blocked=a7": /“a7” is not a square/,
    "?n=6&view=hot": /view must be/,
    "?queens=<b>a1</b>": /“<b>a1<\/b>” is not a square/,
  };
  for (const [query, message] of Object.entries(links)) {
    await visit(query);
    await expectText(page, "#link-error", message);
    await expectCount(page, 92);
    assert.deepEqual(await squares(page, ":is(.placed, .blocked)"), []);
  }
  await setSize(page, 4);
  await expectText(page, "#link-error", "");
});
