import { chmodSync } from "node:fs";
import { join } from "node:path";
import { createMachine } from "@debrief/testing";
import { expect, onTestFinished, test } from "vitest";
import { commandFile } from "./path-command.ts";

test("on Windows the command is a batch file in a folder that is on PATH", () => {
  const setup = { platform: "win32", userHome: "C:\\Users\\100%", env: {} };
  const app = "C:\\Users\\100%\\Debrief";
  const { path, content } = commandFile(setup, `${app}\\Debrief.exe`, `${app}\\debrief.cjs`);
  expect(path).toBe("C:\\Users\\100%\\AppData\\Local\\Microsoft\\WindowsApps\\debrief.cmd");
  expect(content).toContain('"C:\\Users\\100%%\\Debrief\\Debrief.exe" "C:\\Users\\100%%\\Debrief\\debrief.cjs" %*\r\n');
});

test("elsewhere it is a shell script, which works from an odd folder and passes its arguments on", async () => {
  const machine = createMachine({ homeName: "it's $HOME" });
  onTestFinished(machine.dispose);
  const script = machine.write(join(machine.home, "cli.cjs"), "console.log(process.argv.slice(2).join('|'))");
  const setup = { platform: "linux", userHome: machine.home, env: {} };
  const { path, content } = commandFile(setup, process.execPath, script);
  chmodSync(machine.write(path, content), 0o755);
  expect((await machine.run(path, ["--version", "two words"])).stdout).toBe("--version|two words\n");
});
