// One worker thread, behind the same few calls in every runtime.

import { workerSource } from "../../../build/worker-source.js";
import { nodeModule } from "../host.js";
import type { Reply, Request } from "../worker.js";

/** A browser can kill a worker without a word. One that stays silent this long counts as dead. */
const SILENCE_MILLISECONDS = 60_000;

interface Channel {
  post(request: Request): void;
  close(): Promise<unknown> | undefined;
}

function open(onReply: (reply: Reply) => void, onDeath: (cause: unknown) => void): Channel {
  const threads = nodeModule("node:worker_threads");
  if (threads) {
    // Without `execArgv`, a worker inherits flags such as --input-type, which break it.
    const worker = new threads.Worker(workerSource, { eval: true, execArgv: [] });
    worker.on("message", onReply).on("error", onDeath).on("messageerror", onDeath);
    worker.on("exit", (code) => onDeath(`exit code ${code}`));
    return { post: (request) => worker.postMessage(request), close: () => worker.terminate() };
  }
  const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  try {
    const worker = new Worker(url);
    worker.onmessage = (event: MessageEvent<Reply>) => onReply(event.data);
    worker.onmessageerror = () => onDeath("an unreadable message");
    worker.onerror = (event) => {
      event.preventDefault();
      onDeath(event.message || "an error");
    };
    return {
      post: (request) => worker.postMessage(request),
      close() {
        worker.terminate();
        URL.revokeObjectURL(url);
        return undefined;
      },
    };
  } catch (error) {
    URL.revokeObjectURL(url);
    throw error;
  }
}

/** Takes one request at a time. Once the worker has died or been closed, every request rejects. */
export class Thread {
  private channel: Channel | undefined;
  private waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  private death: Error | undefined;
  private closed: Promise<unknown> | undefined;

  /** The first request starts the worker. */
  async ask(request: Request): Promise<Exclude<Reply, { error: string }>> {
    if (this.death) throw this.death;
    const silence = setTimeout(() => this.die("no answer for a minute"), SILENCE_MILLISECONDS);
    try {
      const reply = await new Promise<Reply>((resolve, reject) => {
        this.waiting = { resolve, reject };
        this.channel ??= open(
          (reply) => this.waiting?.resolve(reply),
          (cause) => this.die(cause),
        );
        this.channel.post(request);
      });
      if (typeof reply === "object" && "error" in reply) throw new Error(reply.error);
      return reply;
    } finally {
      clearTimeout(silence);
    }
  }

  /** Resolves when the worker is gone. */
  async close(): Promise<void> {
    this.die("closed");
    await this.closed;
  }

  private die(cause: unknown): void {
    if (this.death) return;
    this.death = cause instanceof Error ? cause : new Error(String(cause));
    this.waiting?.reject(this.death);
    this.closed = this.channel?.close();
  }
}
