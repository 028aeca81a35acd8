import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { capture } from "../../../scripts/shell.mjs";
import { createProject, packedTarball, writeFiles } from "../../support/project.mjs";
import { assertReport, EXERCISE, REQUIRE } from "../exercise.mjs";

const VERSION = "30.5.2";
const project = createProject([packedTarball(), `jest@${VERSION}`, `jest-environment-jsdom@${VERSION}`]);

for (const environment of ["node", "jsdom"]) {
  test(`Jest ${VERSION} in its ${environment} environment`, () => {
    const [file, reportFile] = [`${environment}.test.js`, `${environment}.json`];
    writeFiles(project, {
      [file]: `${REQUIRE}
        test("counts", async () => {
          expect(count(8)).toBe(92n);
          expect(() => count(-1)).toThrow(RangeError);
          require("node:fs").writeFileSync("${reportFile}", JSON.stringify(await ${EXERCISE}));
        }, 120_000);`,
    });
    const jest = ["node_modules/jest/bin/jest.js", "--no-cache", `--env=${environment}`];
    capture(process.execPath, [...jest, file], { cwd: project, timeout: 180_000 });
    assertReport(JSON.parse(readFileSync(join(project, reportFile), "utf8")));
  });
}
