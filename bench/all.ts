// Runs every benchmark in turn, or those named: `npm run bench -- memory hook`. Flags are passed on.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const BENCHMARKS = ["hook", "switchboard", "memory", "search", "transfer", "limits", "window", "capture"];
const WITH_DISPLAY = ["window", "capture"];

const args = process.argv.slice(2);
const named = BENCHMARKS.filter((name) => args.includes(name));
const flags = args.filter((arg) => !named.includes(arg));

for (const name of named.length ? named : BENCHMARKS) {
  console.log(`\n# ${name}`);
  const virtual = process.platform === "linux" && WITH_DISPLAY.includes(name);
  const display = virtual ? ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24"] : [];
  const [command, ...rest] = [...display, process.execPath, join(import.meta.dirname, `${name}.ts`), ...flags];
  if (spawnSync(command, rest, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
