// What the runtime offers. Node's modules are asked for at run time, so that bundlers never see them.

interface NodeModules {
  "node:os": typeof import("node:os");
  "node:worker_threads": typeof import("node:worker_threads");
}

interface Host {
  process?: { getBuiltinModule?: (name: string) => unknown };
  navigator?: { hardwareConcurrency?: number; deviceMemory?: number };
  setImmediate?: (callback: () => void) => unknown;
}

const host = (): Host => globalThis;

export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return host().process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
}

export function hardwareThreads(): number {
  return host().navigator?.hardwareConcurrency ?? nodeModule("node:os")?.availableParallelism() ?? 2;
}

/** The machine's memory in bytes. Where that is a secret, a modest guess. */
export function memoryBytes(): number {
  try {
    return nodeModule("node:os")?.totalmem() ?? (host().navigator?.deviceMemory ?? 8) * 2 ** 30;
  } catch {
    return 8 * 2 ** 30; // Deno without permission to ask.
  }
}

/** Lets the event loop run. Timers are the last resort: browsers slow them down in hidden tabs. */
export function pause(): Promise<void> {
  return new Promise((resolve) => {
    const { setImmediate } = host();
    if (setImmediate) {
      setImmediate(resolve);
    } else if (typeof MessageChannel === "function") {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(0);
    } else {
      setTimeout(resolve);
    }
  });
}
