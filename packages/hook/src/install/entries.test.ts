import { expect, test } from "vitest";
import {
  AGENTS,
  allowRules,
  DEFAULT_HOOKS,
  entryCommand,
  HOOK_NAMES,
  hookEntries,
  JUDGE_OPENING,
  launcherFiles,
  serverCommand,
} from "./index.ts";

const linux = { platform: "linux", userHome: "/home/dev", home: "/home/dev/.debrief" };
const mac = { platform: "darwin", userHome: "/Users/Zoë O'Neil", home: "/Users/Zoë O'Neil/.debrief" };
const windows = { platform: "win32", userHome: "C:\\Users\\A B", home: "C:\\Users\\A B\\.debrief" };
const events = (agent, choices) => hookEntries(linux, agent, choices).map((entry) => entry.event);

test("entries and rules are the same on every Unix machine", () => {
  for (const agent of AGENTS) {
    expect(hookEntries(mac, agent, { hooks: HOOK_NAMES })).toEqual(hookEntries(linux, agent, { hooks: HOOK_NAMES }));
  }
  expect(allowRules(mac)).toEqual(allowRules(linux));
  expect(allowRules(mac)).toContain("Edit(~/.debrief/inbox/*/outcome.md)");
  expect(serverCommand(mac, "gemini")).toEqual(serverCommand(linux, "gemini"));
});

test("a hook that is off has no entry, and hooks that share an event share one", () => {
  expect(events("claude", { hooks: [] })).toEqual([]);
  expect(events("claude", { hooks: ["context"] })).toEqual(["SessionStart"]);
  expect(events("claude", { hooks: ["report", "checks"] })).toEqual(["UserPromptSubmit", "Stop", "SessionEnd"]);
  expect(events("claude", { hooks: ["checks"], checkSubagents: true })).toContain("SubagentStop");
  expect(events("claude", { hooks: ["judge"] })).toEqual([]);
});

test("Codex's entries stay the same whichever of Claude Code's hooks are on, so its trust lasts", () => {
  expect(hookEntries(linux, "codex", { hooks: HOOK_NAMES, judge: "x", checkSubagents: true })).toEqual(
    hookEntries(linux, "codex", { hooks: DEFAULT_HOOKS }),
  );
});

test("Gemini's time limits are in milliseconds", () => {
  expect(hookEntries(linux, "gemini", { hooks: ["context"] })[0].handler.timeout).toBe(20_000);
});

test("every entry is found again by what it says, and none has args", () => {
  for (const place of [linux, windows]) {
    for (const { handler } of hookEntries(place, "claude", { hooks: HOOK_NAMES, judge: "Tests were run." })) {
      expect(handler.command?.includes(" debrief-hook.cjs ") ?? handler.prompt.startsWith(JUDGE_OPENING)).toBe(true);
      expect(handler).not.toHaveProperty("args");
    }
  }
});

test("on Windows an entry reads the same in Git Bash and PowerShell", () => {
  expect(entryCommand(windows, "claude", "stop")).toBe(
    "~/.debrief/bin/launch.cmd debrief-hook.cjs claude stop; exit 0",
  );
});

test("on Windows a support folder elsewhere is quoted for the agent's shell", () => {
  const place = { ...windows, home: "D:\\it's" };
  expect(entryCommand(place, "claude", "stop")).toBe(
    "'D:/it'\\''s/bin/launch.cmd' debrief-hook.cjs claude stop; exit 0",
  );
  expect(entryCommand(place, "gemini", "stop")).toBe(
    "& 'D:/it''s/bin/launch.cmd' debrief-hook.cjs gemini stop; exit 0",
  );
  expect(allowRules(place)).toContain("Edit(//d/it's/inbox/*/outcome.md)");
  expect(serverCommand(place).args).toEqual(["/d", "/c", "call", "D:\\it's\\bin\\launch.cmd", "debrief-server.cjs"]);
});

test("the Windows launcher ends on the best runtime that exists", () => {
  const [{ content }] = launcherFiles("win32", ["C:\\100%\\node.exe", "C:\\App\\Debrief.exe"]);
  expect(content.split("\r\n").filter((line) => line.startsWith("if exist"))).toEqual([
    'if exist "C:\\App\\Debrief.exe" set "runtime=C:\\App\\Debrief.exe"',
    'if exist "C:\\100%%\\node.exe" set "runtime=C:\\100%%\\node.exe"',
  ]);
});
