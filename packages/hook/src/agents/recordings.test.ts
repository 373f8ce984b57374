// Events and transcripts recorded from Claude Code 2.1.358, Codex 0.177.4 and Gemini CLI 0.72.0.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { getTask } from "@debrief/briefs";
import { testSession } from "@debrief/testing/hook";
import { expect, test } from "vitest";
import { respond } from "../respond.ts";

/** Plays a recording with a brief added to the prompt that holds `words`. Says for each stop whether it asked. */
async function play(name, words) {
  const { home, folder, transcript, env, memory, brief } = testSession();
  const filed = brief();
  const read = (kind) => {
    const url = new URL(`recordings/${name}.${kind}.jsonl`, import.meta.url);
    const text = existsSync(url) ? readFileSync(url, "utf8") : "";
    return text
      .replaceAll(words, JSON.stringify(`${words} ${filed.prompt}\n`).slice(1, -1))
      .split("\n")
      .filter(Boolean);
  };
  const rows = read("transcript");
  const answers = rows.flatMap((row, place) => (row.includes('"end_turn"') ? place + 1 : []));
  const flush = (count) =>
    writeFileSync(
      transcript,
      rows
        .slice(0, count)
        .map((row) => `${row}\n`)
        .join(""),
    );
  const asks = [];
  let ask = "";
  for (const line of read("hooks")) {
    const event = { ...JSON.parse(line), cwd: folder, transcript_path: transcript };
    if (event.prompt?.startsWith("BLOCK_MARK")) event.prompt = ask;
    const isStop = ["Stop", "AfterAgent"].includes(event.hook_event_name);
    if (isStop) flush(answers[asks.length]);
    const reply = await respond(home, name.split("/")[0], event, env);
    if (isStop) asks.push(reply ? "ask" : "-");
    if (!isStop || !reply) continue;
    // Codex drops an answer that has any other key.
    expect(reply).toEqual({ decision: "block", reason: expect.stringContaining(filed.id) });
    ask = reply.reason;
  }
  flush();
  return `${asks.join(" ")}: ${getTask(memory, filed.task).state}`;
}

test.each([
  ["claude/print-no-persistence", "ephemeral", "ask: no_report"],
  ["claude/print-stop-block", "work", "ask -: no_report"],
  ["claude/print-tool-call", "BRIEF-1", "ask: no_report"],
  ["claude/print-fork", "forked", "ask: no_report"],
  ["claude/ui-paste-brief", "# Brief 1", "ask: working"],
  ["claude/ui-api-error", "fail", ": no_report"],
  ["claude/ui-esc-during-tool", "BRIEF-4", ": no_report"],
  ["claude/ui-compact-auto", "BRIEF-10", "ask: working"],
  ["claude/ui-background-bash", "BRIEF-6", "ask -: no_report"],
  ["claude/ui-subagent", "BRIEF-7", "- ask: working"],
  ["claude/ui-queued-during-tool", "BRIEF-1", "ask: working"],
  ["claude/ui-queued-during-tool", "typed during", "ask: working"],
  ["claude/ui-queued-paste", "BRIEF-3", "ask: working"],
  ["claude/ui-queued-during-reply", "BRIEF-2", "ask -: no_report"],
  ["claude/ui-queued-during-reply", "typed during", "- ask: working"],
  ["claude/ui-queued-behind-block", "BRIEF work", "ask - -: no_report"],
  ["claude/ui-queued-behind-block", "queued behind", "- - ask: working"],
  ["claude/ui-queued-withdrawn", "BRIEF taken", "-: draft"],
  ["codex/block-once", "Do brief", "ask -: no_report"],
  ["codex/interactive-two-turns", "BRIEF b1", "ask - -: no_report"],
  ["codex/subagent", "Do brief", "ask -: no_report"],
  ["gemini/block-once", "Do brief", "ask -: no_report"],
  ["gemini/loop-first-15", "Do brief", "ask - - -: no_report"],
])("%s with a brief at %j gives %j", async (name, words, expected) => {
  expect(await play(name, words)).toBe(expected);
});
