// Slurm and an SSH server, on which the slow tests run the scripts in examples/.

import { existsSync } from "node:fs";
import { addToPath, Failure, which } from "../shell.mjs";
import { tryDebianPackage } from "./debian.mjs";

/** Containers have this file, which keeps Debian from starting the servers that it installs. */
const SERVICE_POLICY = "/usr/sbin/policy-rc.d";

/**
 * Leaves the programs on PATH. They are installed only where that starts no server of the system's.
 * @param {Record<string, string>} packages each program, and the Debian package that has it
 */
function ensurePrograms(packages) {
  addToPath("/usr/sbin");
  const missing = () => Object.keys(packages).flatMap((program) => (which(program) ? [] : packages[program]));
  if (existsSync(SERVICE_POLICY)) missing().forEach((name) => tryDebianPackage(name));
  if (missing().length === 0) return;
  throw new Failure(`The tests need these packages: \`sudo apt-get install ${missing().join(" ")}\`.`);
}

export function ensureSlurm() {
  ensurePrograms({
    ip: "iproute2",
    munged: "munge",
    slurmctld: "slurmctld",
    slurmd: "slurmd",
    sbatch: "slurm-client",
  });
}

export function ensureSshServer() {
  ensurePrograms({ ip: "iproute2", sshd: "openssh-server", ssh: "openssh-client", rsync: "rsync" });
}
