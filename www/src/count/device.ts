// The choice between the processor and the GPU, and the line that says which is counting.
// Asking for an adapter can wake a graphics card, so only a count that wants one does.

import type { DeviceChoice, GpuInfo } from "nqueens-wasm";
import { byId, element, setText } from "../ui/dom.js";
import { Observable } from "../ui/observable.js";
import { withStorage } from "../ui/storage.js";

const KEY = "nqueens-wasm:device";
const DEVICES: DeviceChoice[] = ["auto", "cpu", "gpu"];

export const hasWebGpu = Boolean((navigator as { gpu?: unknown }).gpu);
export const device = new Observable<DeviceChoice>("cpu");

export function nameGpu({ name, software }: GpuInfo): string {
  return `${software ? "a software GPU" : "the GPU"}${name ? ` (${name})` : ""}`;
}

/** What is at work under this choice, given the GPU that has joined in, if one has. */
export function nameDevices(choice: DeviceChoice, gpu: GpuInfo | null): string {
  if (!gpu) return choice === "gpu" ? "the GPU" : "the processor";
  return choice === "gpu" ? nameGpu(gpu) : `the processor and ${nameGpu(gpu)}`;
}

export function showDevice(text: string): void {
  element("device").hidden = !hasWebGpu && !text;
  setText(element("device-text"), text);
}

export function hideDevice(): void {
  element("device").hidden = true;
  element("device-warning").textContent = "";
}

export function mountDevice(): void {
  const select = byId("device-choice", HTMLSelectElement);
  element("device-switch").hidden = !hasWebGpu;
  if (!hasWebGpu) return;
  const stored = withStorage((storage) => storage.getItem(KEY), null);
  device.set(DEVICES.find((choice) => choice === stored) ?? "auto");
  select.value = device.get();
  select.addEventListener("change", () => {
    withStorage((storage) => storage.setItem(KEY, select.value), undefined);
    device.set(select.value as DeviceChoice);
  });
}
