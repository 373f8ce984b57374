import { basename } from "node:path";
import { programsNamed, runProgram } from "../connection/programs.ts";
import type { Setup } from "../connection/setup.ts";
import { excerpt, type Problem } from "./problem.ts";

const PROFILES: Record<string, string> = {
  bash: "~/.bashrc or the file in BASH_ENV",
  zsh: "~/.zshenv",
  fish: "~/.config/fish/config.fish",
};

/** An agent reads a hook's answer only if its output is nothing but JSON. */
export async function shellProblems(setup: Setup): Promise<Problem[]> {
  const shells = [programsNamed("bash", setup)[0], setup.env.SHELL].filter((shell) => shell !== undefined);
  const problems = [...new Map(shells.map((shell) => [basename(shell, ".exe"), shell]))].map(async ([name, shell]) => {
    const { code, stdout } = await runProgram(shell, ["-c", "true"], {
      env: setup.env,
      cwd: setup.userHome,
      seconds: 10,
    });
    const message =
      `Your shell profile prints ${excerpt(stdout)} whenever ${name} starts. That comes before the JSON of every hook ` +
      `that runs in ${name}, whose answer is then lost. In ${PROFILES[name] ?? "the profile"}, print only in an interactive shell.`;
    return code === 0 && stdout.trim() ? [{ message }] : [];
  });
  return (await Promise.all(problems)).flat();
}
