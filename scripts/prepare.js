// Builds after `npm ci`, before `npm pack`, and for an install from a git URL.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// For `npm install --global GIT_URL`, npm prepares its clone with an install that is by mistake global too. That one
// fetches no build tools, and puts a link to the temporary clone where the package should go.
const { npm_config_global, npm_config_global_prefix: prefix, npm_config_cache, _PACOTE_NO_PREPARE_ } = process.env;
if (!existsSync("node_modules/turbo")) {
  if (process.env.npm_command === "ci")
    throw new Error("Building Debrief needs its dev dependencies: add --include=dev.");
  run("npm ci --include=dev --global=false --prefix=. --loglevel=error");
}
run("node scripts/turbo.js build");

if (npm_config_global && !_PACOTE_NO_PREPARE_ && process.cwd().startsWith(realpathSync(npm_config_cache))) {
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/debrief");
  if (existsSync(installed) && realpathSync(installed) === process.cwd()) {
    unlinkSync(installed);
    run("npm install --install-links --ignore-scripts --loglevel=error .");
  }
}
