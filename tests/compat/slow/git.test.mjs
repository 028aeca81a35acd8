import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../../scripts/shell.mjs";
import { npm } from "../../../scripts/tools/npm.mjs";
import { createProject } from "../../support/project.mjs";
import { testImportAndRequire } from "../in-runtime.mjs";

// npm clones the last commit and builds it, so changes not yet committed are not tested here.
test(`installed from a git URL by npm ${npm(["--version"])}`, async (t) => {
  const project = createProject([`git+${pathToFileURL(root).href}`]);
  await testImportAndRequire(t, project, [process.execPath]);
  await t.test("the command", () => {
    assert.equal(npm(["exec", "--offline", "--no", "--", "nqueens", "12"], { cwd: project }), "14200");
  });
});
