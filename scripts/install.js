// Installs the dependencies unless they already match the lock file. Runs on the machine's own Node, 20 included.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  process.exitCode = spawnSync("npm ci --include=dev --loglevel=error", { shell: true, stdio: "inherit" }).status ?? 1;
}
