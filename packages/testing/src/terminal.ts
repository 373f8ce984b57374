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

/** A program in a tmux server of the machine's own. */
export function openTerminal(machine: Machine, cwd: string, command: string[], variables: Record<string, string>) {
  const env = { ...machine.env, ...variables };
  const tmux = (args: string[], input?: string) =>
    execFileSync("tmux", ["-S", join(machine.root, "tmux"), ...args], { cwd, env, input, encoding: "utf8" });
  tmux(["-f", "/dev/null", "new-session", "-d", "-x", "140", "-y", "60", ...command]);
  const pid = Number(tmux(["display-message", "-p", "#{pane_pid}"]));
  const screen = () => tmux(["capture-pane", "-p"]);
  const isRunning = () => existsSync(`/proc/${pid}/cwd`);
  return {
    pid,
    screen,
    sees: (text: string | RegExp) =>
      until(
        () => (typeof text === "string" ? screen().includes(text) : text.test(screen())),
        () => `${text} in\n${screen()}`,
      ),
    press: (...keys: string[]) => void tmux(["send-keys", ...keys]),
    paste(text: string) {
      tmux(["load-buffer", "-"], text);
      tmux(["paste-buffer", "-p"]);
    },
    async close() {
      if (isRunning()) tmux(["kill-server"]);
      await until(() => !isRunning());
    },
  };
}

/** The real Claude Code's interactive UI. */
export async function openClaude(machine: Machine, model: { url: string }, cwd: string, mode = "manual") {
  const env = claudeEnvironment(model);
  skipOnboarding(machine, cwd, env.ANTHROPIC_API_KEY);
  const terminal = openTerminal(machine, cwd, [claudeProgram, "--permission-mode", mode], env);
  const { screen, press } = terminal;
  const inputBox = () =>
    screen()
      .split(/^─{20,}.*$/m)
      .at(-2)
      ?.trim() ?? "";
  await terminal.sees("❯");
  return {
    ...terminal,
    /** Pastes text and presses Enter. */
    async send(text: string) {
      const before = inputBox();
      terminal.paste(text);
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
  };
}
