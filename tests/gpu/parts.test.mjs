// Parts on the software adapter.
/* global api, rig */

import assert from "node:assert/strict";
import { known } from "../package/support/oracle.mjs";
import { gpuTest } from "./harness.mjs";

gpuTest(
  "a part that a GPU counts records that GPU, and merges with one that the CPU counts",
  async (inPage) => {
    const { name, devices, total } = await inPage(async () => {
      const parts = api.splitCount(11, { parts: 2, plan: "colours-2" });
      let name;
      const onGpu = { device: "gpu", gpu: rig.watchedGpu(), onDevice: (gpu) => (name = gpu.name) };
      for (const [i, options] of [onGpu, { device: "cpu" }].entries()) {
        await api.countAsync(11, { ...options, resume: parts[i], onCheckpoint: (text) => (parts[i] = text) });
      }
      const { countedBy, partial } = api.inspectCheckpoint(api.mergeCheckpoints(parts));
      return { name, devices: countedBy.map(({ device }) => device), total: partial };
    });
    assert.deepEqual([devices, total], [[name, "CPU"], known[11].all]);
  },
);
