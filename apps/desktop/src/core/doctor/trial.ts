import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@debrief/briefs/model";
import { maskSecrets } from "@debrief/briefs/store";
import { claudePaths, type OtherHook, readHookRun, reviewSettings } from "@debrief/settings-installer";
import type { HookTrial } from "../../contract/doctor.ts";
import { runProgram } from "../connection/programs.ts";
import type { Setup } from "../connection/setup.ts";
import { placeOf, userTarget } from "../connection/target.ts";
import { inThrowawayFolder } from "./proof.ts";

const LONGEST_SECONDS = 60;
const SHOWN_CHARS = 4000;

const STOPPING = { stop_hook_active: false, last_assistant_message: "Done." };
const SAMPLES: Record<string, object> = {
  SessionStart: { source: "startup" },
  SessionEnd: { reason: "other" },
  UserPromptSubmit: { prompt: "Say hello." },
  Notification: { message: "Claude is waiting for your input", notification_type: "idle_prompt" },
  Stop: STOPPING,
  SubagentStop: { ...STOPPING, agent_id: "sample", agent_type: "general-purpose" },
  PreCompact: { trigger: "manual", custom_instructions: "" },
};

function sampleEvent({ event, matcher = "" }: OtherHook, cwd: string, folder: string) {
  const [transcript_path, file_path] = [join(folder, "transcript.jsonl"), join(folder, "sample.txt")];
  writeFileSync(transcript_path, "");
  writeFileSync(file_path, "Hello.\n");
  const tool_name = /\w+/.exec(matcher)?.[0] ?? "Bash";
  const tool_input = tool_name === "Bash" ? { command: "echo hello" } : { file_path, content: "Hello.\n" };
  const tool = { tool_name, tool_input, tool_use_id: "sample", ...(event.startsWith("Post") && { tool_response: {} }) };
  const common = { session_id: "sample", transcript_path, cwd, permission_mode: "default", hook_event_name: event };
  return { ...common, ...(/ToolUse|Permission/.test(event) ? tool : SAMPLES[event]) };
}

/** From the user's settings and the hook's own file. Another repository's have no say in what the user chose to run. */
function variablesOf(setup: Setup, { file }: OtherHook): NodeJS.ProcessEnv {
  const { user } = claudePaths(placeOf(setup, userTarget(setup, "claude")));
  return Object.assign({}, ...[user, file.path].map((path) => reviewSettings(path).settings.env));
}

/** Runs one of the user's hooks as Claude Code would. Only ever on the user's own request. */
export function tryHook(setup: Setup, hook: OtherHook, project?: string): Promise<HookTrial> {
  const { type, command, args, timeout, async } = hook.handler;
  if (type !== "command" || typeof command !== "string")
    throw new Refusal("Only a hook that runs a command can be tested.");
  return inThrowawayFolder(async (folder) => {
    const cwd = hook.file.project ?? project ?? folder;
    const input = JSON.stringify(sampleEvent(hook, cwd, folder));
    const [program, ...words] = Array.isArray(args)
      ? [command, ...args].map((word) => String(word).replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => cwd))
      : [setup.platform === "win32" ? "bash" : "/bin/sh", "-c", command];
    const { ELECTRON_RUN_AS_NODE: _, ...env } = setup.env;
    const seconds = Math.min(Number(timeout) || LONGEST_SECONDS, LONGEST_SECONDS);
    const run = await runProgram(program ?? command, words, {
      env: { ...env, ...variablesOf(setup, hook), CLAUDE_PROJECT_DIR: cwd },
      cwd,
      input,
      seconds,
    });
    const { warnings, ...reading } = readHookRun(hook.event, run, { background: async === true });
    const [stdout = "", stderr = ""] = [run.stdout, run.stderr].map((text) => maskSecrets(text).slice(0, SHOWN_CHARS));
    return { input, code: run.code, stdout, stderr, ...reading, warnings: [...hook.faults, ...warnings] };
  });
}
