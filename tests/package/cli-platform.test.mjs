// What a long count meets in its operating system: suspension, a closed terminal, and Windows' habits.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inspectFile, LONG, start, success, until, workspace } from "../support/command.mjs";
import { cliPath } from "../support/installed.mjs";

const LOCK = ".c.json.nqueens-lock";

describe("the lock", { concurrency: 2 }, () => {
  test("stays with an owner that is only suspended", async (t) => {
    const { file, start, fails } = workspace(t);
    const owner = start(LONG);
    await until(owner, () => inspectFile(file));
    owner.child.kill("SIGSTOP");
    await fails("8 --checkpoint c.json", RegExp(`another run is using it \\(process ${owner.child.pid} on `));
    const before = inspectFile(file).unitsDone;
    owner.child.kill("SIGCONT");
    await until(owner, () => inspectFile(file).unitsDone > before);
    assert.equal(owner.output.stderr, "");
  });

  test("once taken over from another machine, keeps its old owner from writing", async (t) => {
    const { cwd, file, start, read } = workspace(t);
    const owner = start(LONG);
    await until(owner, () => inspectFile(file));
    writeFileSync(join(cwd, LOCK), "1 elsewhere\n");
    await until(owner, () => owner.output.stderr.includes("cannot save to c.json: another run is using it"));
    const before = read("c.json");
    owner.child.kill("SIGTERM");
    assert.match((await owner.ended).stderr, /lacks the latest work/);
    assert.deepEqual([read("c.json"), read(LOCK)], [before, "1 elsewhere\n"]);
  });

  const OWN_PROCESSES = ["--map-root-user", "--pid", "--fork", "--kill-child", "--mount-proc"];
  const skip = spawnSync("unshare", [...OWN_PROCESSES, "true"]).status !== 0 && "needs Linux's namespaces";
  test(
    "stays with a live owner in another container of the same name, and not with a dead one",
    { skip },
    async (t) => {
      const { cwd, file } = workspace(t);
      const inContainer = (args) =>
        start("unshare", [...OWN_PROCESSES, "nqueens", ...args.split(" ")], { cwd });
      const owner = inContainer(LONG);
      t.after(() => owner.child.kill("SIGKILL"));
      await until(owner, () => inspectFile(file));
      assert.match((await inContainer("8 --checkpoint c.json").ended).stderr, /another run is using it/);
      owner.child.kill("SIGKILL");
      await owner.ended;
      assert.match((await inContainer("8 --checkpoint c.json").ended).stderr, /another board/);
    },
  );

  test("stays with a live owner on another machine, where NFS answers stat from its cache", async (t) => {
    const { cwd, file, start } = workspace(t);
    const owner = start(LONG);
    await until(owner, () => inspectFile(file));
    writeFileSync(
      join(cwd, "nfs.cjs"),
      `const fs = require("node:fs"), { statSync } = fs, cache = {};
      fs.statSync = (path, ...rest) => (cache[path] ??= statSync(path, ...rest));
      require("node:os").hostname = () => "elsewhere";
      require("node:module").syncBuiltinESMExports();`,
    );
    const { stderr } = await start("8 --checkpoint c.json", ["--require", "./nfs.cjs"]).ended;
    assert.match(stderr, /another run is using it/);
  });

  test("is cleared where its owner was killed and never reaped", async (t) => {
    const { cwd, file, run, read } = workspace(t);
    const parent = start("bash", ["-c", `nqueens ${LONG} & exec sleep 600`], { cwd });
    t.after(() => parent.child.kill("SIGKILL"));
    await until(parent, () => inspectFile(file));
    process.kill(parseInt(read(LOCK)), "SIGKILL");
    await sleep(100);
    assert.match((await run("8 --checkpoint c.json")).stderr, /another board/);
  });
});

describe(
  "a hang-up",
  { concurrency: 2, skip: process.platform !== "linux" && "needs util-linux's script" },
  () => {
    for (const [line, survives] of [
      [`nqueens ${LONG} 2> /dev/null`, false],
      [`nqueens ${LONG} 2> log`, false],
      [`nqueens ${LONG} > /dev/null 2>&1`, false],
      [`nohup nqueens ${LONG}`, true],
      [`nohup nqueens ${LONG} > /dev/null 2>&1`, true],
    ]) {
      test(`${survives ? "spares" : "ends"} \`${line}\` on a terminal`, async (t) => {
        const { cwd, file } = workspace(t);
        const terminal = start("script", ["-qec", `exec ${line}`, "/dev/null"], { cwd, input: null });
        t.after(() => terminal.child.kill("SIGKILL"));
        await until(terminal, () => inspectFile(file));
        const pid = parseInt(readFileSync(join(cwd, LOCK), "utf8"));
        process.kill(pid, "SIGHUP");
        if (survives) {
          const before = inspectFile(file).unitsDone;
          await until(terminal, () => inspectFile(file).unitsDone > before);
          process.kill(pid, "SIGTERM");
        }
        assert.equal((await terminal.ended).status, survives ? 143 : 129);
        assert.ok(!existsSync(join(cwd, LOCK)));
      });
    }

    test("that is not passed on, as after `disown`, leaves the count running without its terminal", async (t) => {
      const { cwd, file, read } = workspace(t);
      const line = `setsid -f nqueens ${LONG}; read line`;
      const terminal = start("script", ["-qec", line, "/dev/null"], { cwd, input: null });
      t.after(() => terminal.child.kill("SIGKILL"));
      await until(terminal, () => terminal.output.stdout.includes("%"));
      const pid = parseInt(read(LOCK));
      t.after(() => process.kill(pid, "SIGKILL"));
      terminal.child.stdin.end("\n");
      await terminal.ended;
      for (let saves = 0; saves < 2; saves++) {
        const before = inspectFile(file).unitsDone;
        while (process.kill(pid, 0) && inspectFile(file).unitsDone === before) await sleep(20);
      }
    });
  },
);

describe("as on Windows", { concurrency: 2 }, () => {
  /** Starts the command after a script that stands in for the platform. */
  function startAfter(t, script, args) {
    const { cwd, file } = workspace(t);
    writeFileSync(join(cwd, "before.cjs"), `${script}\nrequire("node:module").syncBuiltinESMExports();`);
    const running = start(process.execPath, ["--require", "./before.cjs", cliPath, ...args.split(" ")], {
      cwd,
    });
    t.after(() => running.child.kill("SIGKILL"));
    return { file, running };
  }

  const scanner = (refusals) => `const fs = require("node:fs"), { renameSync } = fs;
    let tries = 0;
    fs.renameSync = (...paths) => {
      if (tries++ < ${refusals}) throw Object.assign(new Error("held"), { code: "EPERM" });
      renameSync(...paths);
    };`;

  test("a save waits for a scanner to let go of the file, but not for ever", async (t) => {
    const { file, running } = startAfter(t, scanner(3), "8 --checkpoint c.json");
    assert.deepEqual(await running.ended, success("92\n"));
    assert.equal(inspectFile(file).partial, 92n);
    const { status, stderr } = await startAfter(t, scanner(Infinity), "8 --checkpoint c.json").running.ended;
    assert.deepEqual([status, stderr], [1, "nqueens: cannot use c.json as the checkpoint: held\n"]);
  });

  test("a closed window ends the count without raising SIGHUP", async (t) => {
    const windows = `Object.defineProperty(process, "platform", { value: "win32" });
      process.kill = () => { throw Object.assign(new Error("kill ENOSYS"), { code: "ENOSYS" }); };`;
    const { file, running } = startAfter(t, windows, LONG);
    await until(running, () => inspectFile(file));
    running.child.kill("SIGHUP");
    const { status, stderr } = await running.ended;
    assert.equal(status, 129);
    assert.match(stderr, /^nqueens: stopped by SIGHUP; [^\n]*\n$/);
  });
});
