// `/brief` and `/debrief` in Claude Code.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  backgroundFor,
  fileBrief,
  findProject,
  type Memory,
  outcomePath,
  Refusal,
  requestSentence,
} from "@debrief/briefs";
import { firstPrompt } from "../agents/claude-transcript.ts";
import type { AgentEvent, Call } from "../events.ts";
import { COMMAND_MARK } from "../install/commands.ts";
import { readSession } from "../turn/sessions.ts";
import { currentBrief } from "../turn/state.ts";
import { briefAndTask, withMemory } from "./memory.ts";

interface Outcome {
  brief?: string;
  /** The brief was filed after its work. */
  late?: boolean;
  context: string;
}

/** False if the user has a command or a skill of that name, which Claude Code may be about to run. */
function isOurs(name: string, folder: string, env: NodeJS.ProcessEnv): boolean {
  const configs = [
    env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
    join(env.CLAUDE_PROJECT_DIR ?? folder, ".claude"),
  ];
  const files = configs
    .flatMap((config) => [join(config, "commands", `${name}.md`), join(config, "skills", name, "SKILL.md")])
    .filter(existsSync);
  return files.length > 0 && files.every((file) => readFileSync(file, "utf8").includes(COMMAND_MARK));
}

function fileFor(
  memory: Memory,
  name: string,
  words: string,
  { session, folder, transcript }: AgentEvent<"prompt">,
): Outcome {
  const state = readSession(memory.home, session)?.state;
  const current = briefAndTask(memory, state && currentBrief(state));
  const late = name === "debrief" && !current;
  const text = late ? words || firstPrompt(transcript) || "Work in a Claude Code session" : words;
  const brief =
    name === "debrief" && current ? current.brief.id : fileBrief(memory, { text, folder, task: current?.task.id }).id;
  const background = backgroundFor(memory, current?.task.project ?? findProject(memory, folder)?.id, current?.task);
  const request = requestSentence(brief, outcomePath(memory.home, brief));
  return { brief, late, context: [...background.filter(Boolean), request].join("\n\n") };
}

export function runCommand({ home, env }: Call, event: AgentEvent<"prompt">): Outcome | undefined {
  const [, name = "", words = ""] = /^\/(\w+)(.*)$/s.exec(event.text) ?? [];
  if (!isOurs(name, event.folder, env)) return undefined;
  try {
    return withMemory(home, (memory) =>
      fileFor(memory, name, words.replace(/<\/?pasted_content[^>\n]*>/g, "").trim(), event),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { context: `Debrief filed no brief. Tell the user why: ${error.message}` };
  }
}
