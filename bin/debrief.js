#!/usr/bin/env node
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const cli = fileURLToPath(new URL("../apps/desktop/dist/cli/debrief.cjs", import.meta.url));

// The store needs `node:sqlite` with FTS5. On an older Node, hand over to the one that is installed with Debrief.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major > 22 || (major === 22 && minor >= 16)) {
  require(cli);
} else {
  const node = require.resolve(process.platform === "win32" ? "node/bin/node.exe" : "node/bin/node");
  process.exitCode = spawnSync(node, [cli, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 1;
}
