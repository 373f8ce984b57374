// The two ways from the window into an agent's terminal: a link that starts a session, and a command that resumes one.
import { arrivalOf, getBrief, getProject, linkPrompt, type Memory, Refusal } from "@debrief/briefs";
import { powerShellWord, shellWord } from "@debrief/hook/install";
import { folderOn, foldersOf } from "./folders.ts";

const PROMPT_CHARS = 5000;
const WINDOWS_LINK_CHARS = 2081;

/** Opens in the worktree that has the brief's branch. */
export function claudeLink(memory: Memory, id: string, folder?: string): string {
  const brief = getBrief(memory, id);
  const folders = foldersOf(getProject(memory, brief.project));
  const cwd = (folders.find(({ id }) => id === folder) ?? folderOn(folders, brief.branch))?.path;
  if (!cwd)
    throw new Refusal("This project has no folder on this machine. Add its folder as a project, or copy the brief.");
  const link = (prompt: string) =>
    `claude-cli://open?cwd=${encodeURIComponent(cwd)}&q=${encodeURIComponent(prompt.toWellFormed())}`;
  const fits = (prompt: string) =>
    prompt.length <= PROMPT_CHARS && (process.platform !== "win32" || link(prompt).length <= WINDOWS_LINK_CHARS);
  return link(linkPrompt(memory, id, fits));
}

const RESUME = new Map([
  ["claude", "claude --resume"],
  ["codex", "codex resume"],
  ["gemini", "gemini --resume"],
]);

/** Only for a session on this machine. What came by sync or import never gets into a command. */
export function resumeCommand(home: string, brief: string): string | undefined {
  const arrival = arrivalOf(home, brief);
  const resume = arrival && RESUME.get(arrival.agent);
  if (!resume || !/^\w[\w-]*$/.test(arrival.session)) return undefined;
  return process.platform === "win32"
    ? `Set-Location -LiteralPath ${powerShellWord(arrival.folder)}; ${resume} ${arrival.session}`
    : `cd ${shellWord(arrival.folder)} && ${resume} ${arrival.session}`;
}
