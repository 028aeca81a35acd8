import assert from "node:assert/strict";
import { test } from "node:test";
import { capture } from "../../../scripts/shell.mjs";
import { findOrInstall, versionOf } from "./programs.mjs";

const actionlint = findOrInstall("actionlint", "1.7.12");

test(`actionlint ${versionOf(actionlint)} finds no fault in the workflow that publishes the page`, () => {
  assert.equal(capture(actionlint, [".github/workflows/pages.yml"]), "");
});
