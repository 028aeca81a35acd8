import { test } from "node:test";
import { createProject } from "../../support/project.mjs";
import { testWithoutBundler } from "../in-browser.mjs";
import { launchFirefox } from "./firefox.mjs";

const { browser, version } = await launchFirefox();

test(`the package in Firefox ${version}`, (t) => testWithoutBundler(t, browser, createProject()));
