import { statSync } from "node:fs";
import { basename, isAbsolute, resolve } from "node:path";
import { parse } from "shell-quote";

const INTERPRETER = /^(node|bun|deno|tsx|python[\d.]*|ruby|perl|php|(ba|z|da)?sh|pwsh|uv|source|\.)$/;
const UNKNOWN = "\0";

interface Surroundings {
  home: string;
  /** Where the command runs. Without it, a relative path cannot be judged. */
  project?: string;
}

/** The words of a command line's first command, or none if it cannot be read without running it. */
function firstWords(line: string, { home, project }: Surroundings): string[] {
  const variables: Record<string, string | undefined> = { HOME: home, CLAUDE_PROJECT_DIR: project };
  // Such a line copes with a failure itself, computes its words, or has a Windows path that would be misread.
  if (/\|\||`|\$\(|\w:\\/.test(line)) return [];
  try {
    const parts = parse(line, (name) => variables[name] ?? UNKNOWN);
    const end = parts.findIndex((part) => typeof part !== "string");
    return (end === -1 ? parts : parts.slice(0, end)).map((word) => String(word).replace(/^~(?=\/)/, () => home));
  } catch {
    return [];
  }
}

/** The program that a command starts and, if that is an interpreter, its script. */
export function scriptsOf(command: string, args: string[] | undefined, around: Surroundings) {
  const substituted = (word: string) => word.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => around.project ?? UNKNOWN);
  const words = args ? [command, ...args].map(substituted) : firstWords(command, around);
  const [program = "", ...rest] = words.slice(words.findIndex((word) => !/^\w+=/.test(word)));
  const script = rest.find((word) => word !== "run");
  return {
    program,
    script: INTERPRETER.test(basename(program)) && /^[^-].*\.\w+$/.test(script ?? "") ? script : undefined,
  };
}

/** Why a command cannot start, found without running it. A bare name is not judged: the agent's PATH is not ours. */
export function scriptFault(command: string, args: string[] | undefined, around: Surroundings): string | undefined {
  const { program, script } = scriptsOf(command, args, around);
  for (const word of [/[\\/]/.test(program) ? program : undefined, script]) {
    if (!word || word.includes(UNKNOWN) || !(isAbsolute(word) || around.project)) continue;
    const path = resolve(around.project ?? "", word);
    const mode = modeOf(path);
    if (mode === undefined) return `${path} is missing`;
    if (word === program && process.platform !== "win32" && !(mode & 0o111)) return `${path} is not executable`;
  }
  return undefined;
}

function modeOf(path: string): number | undefined {
  try {
    return statSync(path).mode;
  } catch {
    return undefined;
  }
}
