// The store is synchronous and indexing can take a while, so the core runs on a thread of its own.
import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Announcement, Bridge, Reply } from "../contract/method.ts";

const CLOSE_MS = 5000;

export type ToCore = { serial: number; method: string; input: unknown } | "close";
export type FromCore = { serial: number; reply: Reply } | Announcement;

export interface CoreThread extends Bridge {
  /** Resolves once the core has finished what it was holding back. */
  close(): Promise<void>;
}

export function startCore(home: string): CoreThread {
  const listeners = new Set<(announcement: Announcement) => void>();
  const waiting = new Map<number, (reply: Reply) => void>();
  let serial = 0;
  let running: Worker | undefined;

  function start() {
    const worker = new Worker(join(import.meta.dirname, "../core/worker.cjs"), { workerData: home });
    let cause = "it was closed";
    worker.on("message", (message: FromCore) => {
      if ("event" in message) for (const listener of listeners) listener(message);
      else {
        waiting.get(message.serial)?.(message.reply);
        waiting.delete(message.serial);
      }
    });
    worker.on("error", (error: Error) => {
      console.error(error);
      cause = error.message;
    });
    // The next call starts another.
    worker.on("exit", () => {
      running = undefined;
      for (const answer of waiting.values())
        answer({ error: `Debrief's core stopped: ${cause}. What was saved is safe.` });
      waiting.clear();
    });
    return worker;
  }

  running = start();
  return {
    call: (method, input) =>
      new Promise((resolve) => {
        running ??= start();
        waiting.set(++serial, resolve);
        running.postMessage({ serial, method, input } satisfies ToCore);
      }),
    subscribe: (listener) => void listeners.add(listener),
    async close() {
      if (!running) return;
      const worker = running;
      worker.postMessage("close" satisfies ToCore);
      // A long job, such as indexing, is safe to cut short.
      await once(worker, "exit", { signal: AbortSignal.timeout(CLOSE_MS) }).catch(() => worker.terminate());
    },
  };
}
