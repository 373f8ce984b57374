import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { claudeEnvironment, claudeProgram } from "./claude.ts";
import type { Machine } from "./machine.ts";

export const hasTmux = ["/usr/bin/tmux", "/bin/tmux"].some(existsSync);

/** Waits for a condition, however loaded the machine is. */
export async function until(condition: () => unknown, describe: () => string = () => String(condition)) {
  const deadline = Date.now() + 60_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for: ${describe()}`);
    await sleep(50);
  }
}

function skipOnboarding(machine: Machine, cwd: string, key: string) {
  const path = join(machine.home, ".claude.json");
  const config = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  const answers = {
    hasCompletedOnboarding: true,
    theme: "dark",
    customApiKeyResponses: { approved: [key.slice(-20)], rejected: [] },
    projects: { [cwd]: { hasTrustDialogAccepted: true } },
  };
  machine.write(path, JSON.stringify({ ...config, ...answers }));
}

/** The real Claude Code's interactive UI, in a tmux server of the machine's own. */
export async function openClaude(machine: Machine, model: { url: string }, cwd: string, mode = "manual") {
  const claudeEnv = claudeEnvironment(model);
  skipOnboarding(machine, cwd, claudeEnv.ANTHROPIC_API_KEY);
  const env = { ...machine.env, ...claudeEnv };
  const tmux = (args: string[], input?: string) =>
    execFileSync("tmux", ["-S", join(machine.root, "tmux"), ...args], { cwd, env, input, encoding: "utf8" });
  tmux(["-f", "/dev/null", "new-session", "-d", "-x", "140", "-y", "60", claudeProgram, "--permission-mode", mode]);

  const pid = Number(tmux(["display-message", "-p", "#{pane_pid}"]));
  const screen = () => tmux(["capture-pane", "-p"]);
  const sees = (text: string | RegExp) =>
    until(
      () => (typeof text === "string" ? screen().includes(text) : text.test(screen())),
      () => `${text} in\n${screen()}`,
    );
  const press = (...keys: string[]) => void tmux(["send-keys", ...keys]);
  const inputBox = () =>
    screen()
      .split(/^─{20,}.*$/m)
      .at(-2)
      ?.trim() ?? "";
  const isRunning = () => existsSync(`/proc/${pid}/cwd`);

  await sees("❯");
  return {
    pid,
    screen,
    sees,
    press,
    /** Pastes text and presses Enter. */
    async send(text: string) {
      const before = inputBox();
      tmux(["load-buffer", "-"], text);
      tmux(["paste-buffer", "-p"]);
      await until(() => inputBox() !== before, screen);
      const filled = inputBox();
      press("Enter");
      await until(() => inputBox() !== filled, screen);
    },
    /** Empties the input box, once something is in it. */
    async clear() {
      await until(() => inputBox().length > 2, screen);
      press("C-c");
      await until(() => inputBox().length <= 2, screen);
    },
    /** Closes the terminal. */
    async close() {
      if (isRunning()) tmux(["kill-server"]);
      await until(() => !isRunning());
    },
  };
}
