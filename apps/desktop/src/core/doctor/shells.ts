import { basename } from "node:path";
import { outputOf, programsNamed } from "../connection/programs.ts";
import type { Setup } from "../connection/setup.ts";
import { excerpt, type Problem } from "./problem.ts";

const PROFILES: Record<string, string> = {
  bash: "~/.bashrc or the file in BASH_ENV",
  zsh: "~/.zshenv",
  fish: "~/.config/fish/config.fish",
};

/** As the outermost shell, bash takes a pipe for a remote login and reads ~/.bashrc. Inside another it reads BASH_ENV. */
const greetingOf = async (shell: string, setup: Setup) =>
  (await outputOf(shell, ["-c", "true"], setup)) ||
  outputOf(shell, ["-c", "true"], { ...setup, env: { ...setup.env, SHLVL: "1" } });

/** An agent reads a hook's answer only if its output is nothing but JSON. */
export async function shellProblems(setup: Setup): Promise<Problem[]> {
  const shells = [programsNamed("bash", setup)[0], setup.env.SHELL].filter((shell) => shell !== undefined);
  const problems = [...new Map(shells.map((shell) => [basename(shell, ".exe"), shell]))].map(async ([name, shell]) => {
    const stdout = await greetingOf(shell, setup);
    const message =
      `Your shell profile prints ${excerpt(stdout)} whenever ${name} starts. That comes before the JSON of every hook ` +
      `that runs in ${name}, whose answer is then lost. In ${PROFILES[name] ?? "the profile"}, print only in an interactive shell.`;
    return stdout ? [{ message }] : [];
  });
  return (await Promise.all(problems)).flat();
}
