import {
  checkSize,
  decodeText,
  findProject,
  LIMITS,
  type Memory,
  openMemory,
  type Project,
  Refusal,
  supportFolder,
} from "@debrief/briefs";
import { turnsIn } from "@debrief/hook/working";
import { type CommonOptions, projectFolder } from "./command.ts";

/** Shows on stderr how far a long job has come: on one line in a terminal, otherwise in quarters. */
export function showProgress(label: string): (share: number) => void {
  let shown = -1;
  return (share) => {
    const { isTTY } = process.stderr;
    const percent = isTTY ? Math.floor(share * 100) : Math.floor(share * 4) * 25;
    if (percent === shown) return;
    shown = percent;
    process.stderr.write(isTTY ? `\r${label} ${percent}%${share >= 1 ? "\n" : ""}` : `${label} ${percent}%\n`);
  };
}

export function openStore({ hurried = false } = {}): Memory {
  const home = supportFolder();
  const memory = openMemory({
    home,
    hurried,
    frugal: hurried,
    ...turnsIn(home),
    onProgress: showProgress("Indexing"),
  });
  process.once("exit", () => memory.close());
  return memory;
}

export function requireProject(memory: Memory, options: CommonOptions): Project {
  const project = findProject(memory, projectFolder(options));
  if (!project) throw new Refusal(`${projectFolder(options)} has no briefs yet.`);
  return project;
}

/** The words of the command line or, for `-`, standard input. */
export async function textArgument(words: string[]): Promise<string> {
  if (words.length !== 1 || words[0] !== "-") return words.join(" ");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    checkSize("The text", size, LIMITS.briefBytes);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), "The text");
}
