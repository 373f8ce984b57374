// How Claude Code 2.1 reads a settings file.
import { z } from "zod";
import { readConfig } from "../files/read.ts";
import { openJson } from "../formats/json-file.ts";
import type { JsonDocument } from "../json/document.ts";
import { isObject, type JsonObject, type JsonPath } from "../json/parse.ts";
import { ConfigRefusal } from "../refusal.ts";

const EVENTS = `PreToolUse PostToolUse PostToolUseFailure PostToolBatch Notification UserPromptSubmit
  UserPromptExpansion SessionStart SessionEnd Stop StopFailure Interrupt SubagentStart SubagentStop PreCompact
  PostCompact PreModelSwitch PostModelSwitch PermissionRequest PermissionDenied Setup TeammateIdle TaskCreated
  TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove InstructionsLoaded CwdChanged
  FileChanged DirectoryAdded MessageDisplay PreSkillShellCommand`.split(/\s+/);

/** A hook on these may be what guards the permissions beside it, so one that cannot be loaded voids the file. */
const GUARDING = ["PreToolUse", "PermissionRequest"];

const anObject = z.looseObject({});
const aList = z.array(z.unknown());

const commonSettings = z
  .object({
    model: z.string(),
    outputStyle: z.string(),
    apiKeyHelper: z.string(),
    cleanupPeriodDays: z.number(),
    disableAllHooks: z.boolean(),
    includeCoAuthoredBy: z.boolean(),
    alwaysThinkingEnabled: z.boolean(),
    env: anObject,
    sandbox: anObject,
    statusLine: anObject,
    enabledPlugins: anObject,
    permissions: z
      .object({
        allow: aList,
        deny: aList,
        ask: aList,
        defaultMode: z.enum(["acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan"]),
      })
      .partial(),
  })
  .partial();

const handlerOf = <Shape extends z.ZodRawShape>(type: string, shape: Shape) =>
  z.object({ type: z.literal(type), timeout: z.number().positive().optional(), ...shape });

const handlerSchema = z.discriminatedUnion(
  "type",
  [
    handlerOf("command", { command: z.string(), args: z.array(z.string()).optional() }),
    handlerOf("prompt", { prompt: z.string() }),
    handlerOf("agent", { prompt: z.string() }),
    handlerOf("http", { url: z.string() }),
    handlerOf("mcp_tool", { server: z.string(), tool: z.string() }),
  ],
  "expected command, prompt, agent, http or mcp_tool",
);

const groupSchema = z.object({ matcher: z.string().optional(), hooks: aList });

export interface Fault {
  path: JsonPath;
  message: string;
  /** Claude Code skips the whole file. */
  fatal?: boolean;
}

export const causeOf = (issue: string) =>
  issue.replace(/^Invalid \w+: /, "").replace("received undefined", "but it is missing");

const inWords = ({ path, message }: z.core.$ZodIssue) =>
  path.length > 0 ? `"${path.join(".")}": ${causeOf(message)}` : causeOf(message);

function malformed(schema: z.ZodType, value: unknown, path: JsonPath, what: string): Fault[] {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  const fatal = GUARDING.includes(String(path[1]));
  const result = fatal ? "Claude Code skips the whole file" : "Claude Code skips it";
  return issue ? [{ path, fatal, message: `${what} is malformed (${inWords(issue)}), so ${result}.` }] : [];
}

function matcherFault(event: string, matcher: unknown): string | undefined {
  if (typeof matcher !== "string" || ["", "*", ".*"].includes(matcher)) return undefined;
  if (event === "Stop" || event === "UserPromptSubmit") {
    return `A matcher on ${event} is ignored, so the hook runs every time.`;
  }
  try {
    return void new RegExp(matcher);
  } catch {
    return `The matcher of a ${event} hook is not a regular expression, so the hook never runs.`;
  }
}

function* handlerFaults(event: string, handler: unknown, path: JsonPath): Generator<Fault> {
  yield* malformed(handlerSchema, handler, path, `A ${event} hook`);
  if (!isObject(handler)) return;
  if ("if" in handler && !/Tool|Permission|Shell/.test(event)) {
    yield { path, message: `A ${event} hook with "if" never runs: "if" is for events of tools.` };
  }
  if ("env" in handler) {
    yield { path, message: `"env" on a ${event} hook is ignored. Set the variable in the command.` };
  }
}

function* eventFaults(event: string, groups: unknown): Generator<Fault> {
  const path = ["hooks", event];
  if (!EVENTS.includes(event)) {
    const meant = EVENTS.find((known) => known.toLowerCase() === event.toLowerCase().replace(/[\W_]/g, ""));
    const advice = meant ? ` Write "${meant}".` : "";
    yield { path, message: `"${event}" is an unknown event, so its hooks never run.${advice}` };
    return;
  }
  yield* malformed(aList, groups, path, `The list of ${event} hooks`);
  for (const [index, group] of (Array.isArray(groups) ? groups : []).entries()) {
    const faults = malformed(groupSchema, group, [...path, index], `A group of ${event} hooks`);
    yield* faults;
    if (faults.length > 0) continue;
    const message = matcherFault(event, group.matcher);
    if (message) yield { path: [...path, index], message };
    for (const [at, handler] of group.hooks.entries())
      yield* handlerFaults(event, handler, [...path, index, "hooks", at]);
  }
}

export function faultsIn(document: JsonDocument): Fault[] {
  const mistyped = (commonSettings.safeParse(document.get([])).error?.issues ?? []).map((issue) => ({
    path: issue.path as JsonPath,
    message: `A setting has the wrong type (${inWords(issue)}), so Claude Code skips the whole file.`,
    fatal: true,
  }));
  const events = Object.entries(document.object(["hooks"]));
  return [...mistyped, ...events.flatMap(([event, groups]) => [...eventFaults(event, groups)])];
}

export interface Review {
  /** Empty if Claude Code would skip the file. */
  settings: JsonObject;
  /** Each names the file and the line. */
  faults: Omit<Fault, "path">[];
}

export function reviewSettings(file: string): Review {
  let isDecoded = false;
  let settings: JsonObject | undefined;
  try {
    const text = readConfig(file);
    isDecoded = true;
    const document = openJson(file, text);
    settings = document.object([]);
    const faults = faultsIn(document).map(({ path, message, fatal }) => ({
      message: document.refusal(path, message).summary,
      fatal,
    }));
    return { settings: faults.some(({ fatal }) => fatal) ? {} : settings, faults };
  } catch (error) {
    if (!(error instanceof ConfigRefusal)) throw error;
    // Claude Code reads more encodings than Debrief edits, and passes over a "hooks" of the wrong shape.
    const fatal = isDecoded && !settings;
    const message = error.summary + (fatal ? " Until then Claude Code skips it." : "");
    return { settings: settings ?? {}, faults: [{ message, fatal }] };
  }
}
