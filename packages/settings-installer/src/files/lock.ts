import { lock } from "proper-lockfile";
import { refusalFor } from "../refusal.ts";

// Claude Code's own protocol: a `FILE.lock` folder, which counts as abandoned after ten seconds.
const OPTIONS = {
  realpath: false,
  stale: 10_000,
  retries: { retries: 130, factor: 1.5, minTimeout: 10, maxTimeout: 100 },
  // A lost lock needs no action here: each file is compared again just before it is replaced.
  onCompromised() {},
};

// Node ignores this signal, so that a write past the limit on file size fails with an error that can be explained.
// The lock library would end the process on it, unless someone else listens too.
process.on("SIGXFSZ", () => {});

export async function withLocks<T>(paths: string[], action: () => T | Promise<T>): Promise<T> {
  const releases: (() => Promise<void>)[] = [];
  try {
    for (const path of [...new Set(paths)].sort()) {
      releases.push(await lock(path, OPTIONS).catch((error) => Promise.reject(refusalFor(path, error))));
    }
    return await action();
  } finally {
    await Promise.allSettled(releases.map((release) => release()));
  }
}
