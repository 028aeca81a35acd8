// Debian packages: the last resort, for containers and CI machines where we are root.

import { attempt, run, say, which } from "../shell.mjs";

/**
 * Installs a package if this system allows it. The caller checks whether its program has appeared.
 * @param {string} name
 */
export function tryDebianPackage(name) {
  if (process.getuid?.() !== 0 || !which("apt-get")) return;
  say(`Installing ${name} with apt-get`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const flags = ["-qq", "--yes", "-o", "DPkg::Lock::Timeout=120"];
  // One unreachable source fails the update, though the package may come from another.
  attempt(() => run("apt-get", [...flags, "update"], { env }));
  attempt(() => run("apt-get", [...flags, "install", name], { env }));
}
