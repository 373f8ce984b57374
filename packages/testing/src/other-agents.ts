// The real Codex and Gemini CLIs, each on a scripted model of its own kind.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { type Machine, repositoryRoot } from "./machine.ts";
import { openTerminal } from "./terminal.ts";

/** A tool is one of Debrief's, unless the step gives a `native` one. `when` keeps a step for the requests it accepts. */
interface Step {
  text?: string;
  tool?: string;
  native?: object;
  input?: object;
  when?: (request: string) => boolean;
  /** The request gets no answer, or an error. */
  fails?: "silently" | "loudly";
}

/** Serves the steps for one run of an agent, and gives the run's result with the requests that it made. */
async function withModel<T>(
  steps: Step[],
  events: (step: Step, n: number) => object[],
  run: (url: string, requests: string[]) => Promise<T>,
) {
  const left = [...steps];
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await readText(request);
    if (!/responses|streamGenerateContent/.test(request.url ?? "")) return void response.writeHead(404).end("{}");
    requests.push(body);
    const place = left.findIndex(({ when }) => when?.(body) ?? true);
    const [step = { text: "(script exhausted)" }] = place < 0 ? [] : left.splice(place, 1);
    if (step.fails === "loudly") response.writeHead(400).end('{"error": {"code": 400, "message": "Broken."}}');
    if (step.fails) return;
    const stream = events(step, requests.length).map((event) => `data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(stream.join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return { ...(await run(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests)), requests };
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

const program = (name: string) => join(repositoryRoot, "node_modules/.bin", name);

function codexEvents({ text, tool, native, input }: Step, n: number) {
  const call = native ?? (tool && { namespace: "mcp__debrief", name: tool });
  const item = call
    ? { type: "function_call", call_id: `call${n}`, ...call, arguments: JSON.stringify(input) }
    : { type: "message", role: "assistant", id: `message${n}`, content: [{ type: "output_text", text }] };
  const response = { id: `response${n}` };
  return [
    { type: "response.created", response },
    { type: "response.output_item.done", item },
    { type: "response.completed", response },
  ];
}

const TRUST_HOOKS = "--dangerously-bypass-hook-trust";

function codex(url: string, cwd: string) {
  const options = [
    'model="mock-model"',
    'model_provider="mock"',
    `model_providers.mock={name="mock",base_url="${url}/v1",wire_api="responses",env_key="MOCK_KEY"}`,
    `projects={${JSON.stringify(cwd)}={trust_level="trusted"}}`,
    ...["check_for_update_on_startup", "analytics.enabled", "feedback.enabled"].map((name) => `${name}=false`),
    ...["plugins", "daemon_auto_start", "daemon_updates"].map((name) => `features.${name}=false`),
  ];
  return { flags: options.flatMap((option) => ["-c", option]), env: { MOCK_KEY: "dummy" } };
}

/** With `trusted`, it runs the machine's hooks as it would once the user had reviewed them. */
export const runCodex = (machine: Machine, cwd: string, prompt: string, steps: Step[], { trusted = true } = {}) =>
  withModel(steps, codexEvents, (url) => {
    const { flags, env } = codex(url, cwd);
    const args = ["exec", ...flags, ...(trusted ? [TRUST_HOOKS] : []), "-"];
    return machine.run(program("codex"), args, { cwd, input: prompt, env });
  });

function geminiEvents({ text, tool, native, input }: Step) {
  const call = native ?? (tool && { name: `mcp_debrief_${tool}` });
  const part = call ? { functionCall: { ...call, args: input } } : { text };
  return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
}

const GEMINI_SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

/** Writes the settings of a user who has a key and sends no statistics. Call it before connecting. */
export const setUpGemini = (machine: Machine) =>
  machine.write(join(machine.home, ".gemini/settings.json"), JSON.stringify(GEMINI_SETTINGS, null, 2));

const gemini = (url: string) => ({
  flags: ["--skip-trust", "-m", "gemini-2.5-flash"],
  env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url },
});

export const runGemini = (machine: Machine, cwd: string, prompt: string, steps: Step[]) =>
  withModel(steps, geminiEvents, (url) => {
    const { flags, env } = gemini(url);
    return machine.run(program("gemini"), [...flags, "-p", prompt], { cwd, env });
  });

const UIS = {
  codex: { events: codexEvents, options: codex, beforePrompt: TRUST_HOOKS },
  gemini: { events: geminiEvents, options: gemini, beforePrompt: "-i" },
};

/** Starts an agent's interactive UI on a first prompt, for as long as `use` takes. */
export function inTerminal(
  agent: keyof typeof UIS,
  { machine, cwd, prompt, steps }: { machine: Machine; cwd: string; prompt: string; steps: Step[] },
  use: (terminal: ReturnType<typeof openTerminal>, requests: string[]) => Promise<void>,
) {
  const { events, options, beforePrompt } = UIS[agent];
  return withModel(steps, events, async (url, requests) => {
    const { flags, env } = options(url, cwd);
    const terminal = openTerminal(machine, cwd, [program(agent), ...flags, beforePrompt, prompt], env);
    await use(terminal, requests).finally(terminal.close);
    return {};
  });
}
