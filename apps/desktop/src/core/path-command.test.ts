import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createMachine } from "@debrief/testing";
import { expect, onTestFinished, test } from "vitest";
import { commandFile } from "./path-command.ts";

test("on Windows the command is a batch file in a folder that is on PATH", () => {
  const setup = { platform: "win32", userHome: "C:\\Users\\100%", env: {} };
  const app = "C:\\Users\\100%\\Debrief";
  const { path, content } = commandFile(setup, { executable: `${app}\\Debrief.exe`, script: `${app}\\debrief.cjs` });
  expect(path).toBe("C:\\Users\\100%\\AppData\\Local\\Microsoft\\WindowsApps\\debrief.cmd");
  expect(content).toContain('"C:\\Users\\100%%\\Debrief\\Debrief.exe" "C:\\Users\\100%%\\Debrief\\debrief.cjs" %*\r\n');
});

test("for an AppImage it finds the script beside the executable, wherever that is mounted", async () => {
  const machine = createMachine({ homeName: "it's $HOME" });
  onTestFinished(machine.dispose);
  const script = machine.write(join(machine.home, "cli.cjs"), "console.log(process.argv.slice(2).join('|'))");
  const image = join(machine.home, "Debrief.AppImage");
  symlinkSync(process.execPath, image);
  const setup = { platform: "linux", userHome: machine.home, env: {} };
  const { path, content } = commandFile(setup, { executable: process.execPath, script, image });
  chmodSync(machine.write(path, content), 0o755);
  expect(content).not.toContain(process.execPath);
  expect((await machine.run(path, ["--version", "two words"])).stdout).toBe("--version|two words\n");
});
