// A private network on this machine, in which the tests run real servers.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { start, until } from "../../support/command.mjs";
import { temporaryDirectory } from "../../support/project.mjs";

export const skip =
  !(process.platform === "linux" && process.getuid() === 0) && "needs Linux's namespaces, as root";

/** A network namespace that has only a loopback device, and a new directory. All in it ends with the test. */
export async function privateNetwork(t) {
  const cwd = temporaryDirectory();
  function startOwned(...command) {
    const started = start("setpriv", ["--pdeathsig", "KILL", ...command], { cwd });
    t.after(() => started.child.kill("SIGKILL"));
    return started;
  }

  // Without an address beside 127.0.0.1, Slurm resolves no name at all.
  const setUp = "ip link set lo up && ip address add 10.9.9.1/32 dev lo && echo ready && exec sleep infinity";
  const holder = startOwned("unshare", "--net", "sh", "-c", setUp);
  await until(holder, () => holder.output.stdout.includes("ready"));

  /** Runs a script with processes and mounts of its own, so that killing it is like cutting a machine's power. */
  function boot(script) {
    const inNetwork = ["nsenter", `--net=/proc/${holder.child.pid}/ns/net`];
    const alone = ["unshare", "--pid", "--fork", "--kill-child", "--mount-proc"];
    return startOwned(...inNetwork, ...alone, "bash", "-ec", `${script}\nexit`);
  }

  /** The output of a script, which must succeed. */
  async function run(script) {
    const { status, stdout, stderr } = await boot(script).ended;
    assert.equal(status, 0, `${script}: ${stderr}`);
    return stdout;
  }

  return { cwd, boot, run };
}

/** The locks in a folder of parts. */
export function locksIn(folder) {
  return readdirSync(folder).flatMap((name) => (name.endsWith("-lock") ? join(folder, name) : []));
}
