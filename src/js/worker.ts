// A worker's whole program. The build turns it into a string, so no bundler has to find it.

import { initSync, type Task } from "../../build/wasm/nqueens_wasm.js";
import { nodeModule } from "./host.js";
import { openTask, type Report, type TaskSpec, workFor } from "./task.js";

export type Request = { module: WebAssembly.Module; spec: TaskSpec } | { from: number; to: number };
export type Reply = "ready" | Report | { error: string };

/** Long enough to make the messages cheap, short enough for smooth progress. */
const MILLISECONDS_PER_REPORT = 100;

let task: Task;

function answer(request: Request): Reply {
  try {
    if ("from" in request) return workFor(task, request.from, request.to, MILLISECONDS_PER_REPORT);
    initSync({ module: request.module });
    task = openTask(request.spec);
    return "ready";
  } catch (error) {
    return { error: String(error) };
  }
}

const port = nodeModule("node:worker_threads")?.parentPort;
if (port) port.on("message", (request: Request) => port.postMessage(answer(request)));
else onmessage = (event: MessageEvent<Request>) => postMessage(answer(event.data));
