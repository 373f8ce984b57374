#!/usr/bin/env node
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const cli = require.resolve("../apps/desktop/dist/cli/debrief.cjs");

// The store needs `node:sqlite` with FTS5. On an older Node, hand over to the one that is installed with Debrief.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major > 23 || (major === 22 && minor >= 16)) {
  require(cli);
} else {
  const name = process.platform === "win32" ? "node.exe" : "node";
  const node = require("node:path").join(require.resolve("node/package.json"), "../bin", name);
  const child = require("node:child_process").spawn(node, [cli, ...process.argv.slice(2)], { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("error", ({ code }) => {
    console.error(
      `debrief: Its own Node did not start (${code}). Use Node 22.16 or later, or install again with --allow-scripts=node.`,
    );
    process.exit(1);
  });
  child.on("exit", (code) => process.exit(code ?? 1));
}
