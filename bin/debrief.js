#!/usr/bin/env node
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const cli = require.resolve("../apps/desktop/dist/cli/debrief.cjs");

// The store needs `node:sqlite` with FTS5. On an older Node, hand over to the one that is installed with Debrief.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major > 23 || (major === 22 && minor >= 16)) {
  require(cli);
} else {
  const node = require.resolve(process.platform === "win32" ? "node/bin/node.exe" : "node/bin/node");
  const child = require("node:child_process").spawn(node, [cli, ...process.argv.slice(2)], { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code) => process.exit(code ?? 1));
}
