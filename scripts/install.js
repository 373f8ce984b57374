// Installs the dependencies unless they already match the lock file. Runs on the machine's own Node, 20 included.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));

function isInstalled([folder, { version, optional, link }]) {
  if (!existsSync(`${folder}/package.json`)) return optional;
  return link || read(`${folder}/package.json`).version === version;
}

const locked = Object.entries(read("package-lock.json").packages).filter(([folder]) =>
  folder.includes("node_modules/"),
);
// npm writes this file last, so an install that was cut short has none.
if (!existsSync("node_modules/.package-lock.json") || !locked.every(isInstalled)) {
  process.exitCode = spawnSync("npm ci --include=dev --loglevel=error", { shell: true, stdio: "inherit" }).status ?? 1;
}
