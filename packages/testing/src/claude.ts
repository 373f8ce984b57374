import { join } from "node:path";
import { type Machine, type RunOptions, repositoryRoot } from "./machine.ts";

export const claudeProgram = join(repositoryRoot, "node_modules/.bin/claude");

export const claudeEnvironment = (model: { url: string }) => ({
  ANTHROPIC_BASE_URL: model.url,
  ANTHROPIC_API_KEY: "dummy-key-for-the-mock-model-only",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_AUTOUPDATER: "1",
});

/** One headless turn of the real Claude Code, in the mode where anything not allowed by a rule is denied. */
export function runClaude(
  machine: Machine,
  model: { url: string },
  prompt: string,
  { args = [], mode = "manual", ...options }: RunOptions & { args?: string[]; mode?: string } = {},
) {
  return machine.run(claudeProgram, ["-p", "--permission-mode", mode, ...args], {
    ...options,
    input: prompt,
    env: { ...claudeEnvironment(model), ...options.env },
  });
}
