import { test } from "node:test";
import { createProject, writeFiles } from "../support/project.mjs";
import { EXERCISE, IMPORT } from "./exercise.mjs";
import { assertProgramReports, PRINT_REPORT, testImportAndRequire } from "./in-runtime.mjs";

const project = createProject();
const node = process.execPath;

test(`Node ${process.versions.node}`, async (t) => {
  await testImportAndRequire(t, project, [node]);

  await t.test("with --input-type, which workers must not inherit", () => {
    assertProgramReports(project, [node, "--input-type=module", "--eval", `${IMPORT}\n${PRINT_REPORT}`]);
  });

  await t.test("inside the user's own worker", () => {
    writeFiles(project, {
      "own.mjs": `${IMPORT}
        import { parentPort } from "node:worker_threads";
        parentPort.postMessage(await ${EXERCISE});`,
      "parent.mjs": `import { Worker } from "node:worker_threads";
        new Worker("./own.mjs").on("message", (report) => console.log(JSON.stringify(report)));`,
    });
    assertProgramReports(project, [node, "parent.mjs"]);
  });
});
