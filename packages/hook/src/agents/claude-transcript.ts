// What Claude Code's events do not tell, read from bounded parts of its files.
import { join } from "node:path";
import { readJson, statOf } from "@debrief/briefs/lite";
import { type Fields, fields, jsonLines, list, text } from "../json.ts";
import type { Fate } from "../turn/rule.ts";
import type { Sent } from "../turn/state.ts";
import type { Whereabouts } from "./adapter.ts";
import { readTail, readWindow } from "./transcript.ts";

/** How far a prompt's own rows can be from where the transcript ended at its event. */
const NEAR_BYTES = 128 * 1024;
/** A prompt with more than this behind it has left the queue. */
const FAR_BYTES = 4 * 1024 * 1024;

function wordsOf(row: Fields): string {
  const { content } = fields(row.message);
  return (
    text(content) ??
    list(content)
      .map((block) => text(fields(block).text) ?? "")
      .join("")
  );
}

const isPrompt = (row: Fields) => row.type === "user" && !row.isMeta && !row.isCompactSummary && wordsOf(row) !== "";

/**
 * Replays the queue. A prompt sent while the agent works fires its event at once, and only these rows say whether it
 * was then absorbed into the turn, began one of its own, or was taken back.
 */
function replayQueue(earlier: Fields[], later: Fields[], { brief, turn }: Sent): Fate {
  let queue: string[] = [];
  let fate: Fate | undefined;
  let turnsSince = 0;
  let isInBatch = false;
  for (const [place, row] of [...earlier, ...later].entries()) {
    const content = text(row.content) ?? "";
    if (row.operation === "enqueue") {
      queue.push(content);
      if (content.includes(brief)) [fate, turnsSince] = ["queued", 0];
    } else if (row.operation === "dequeue") {
      turnsSince++;
      isInBatch = false;
      if (queue.shift()?.includes(brief) && fate === "queued") fate = { beganTurn: undefined };
    } else if (row.type === "queue-operation") {
      queue = queue.filter((each) => each !== content);
      if (fate !== "queued" || !content.includes(brief)) continue;
      if (row.operation !== "remove") fate = "withdrawn";
      else fate = turnsSince ? { beganTurn: undefined } : "seen";
    } else if (row.preventContinuation) {
      // Another hook refused the prompt.
      if (content.includes(brief) && fate !== "seen") fate = "withdrawn";
    } else if (isPrompt(row) && fields(row.origin).kind !== "task-notification") {
      const id = text(row.promptId);
      const isEarlier = place < earlier.length;
      const isNamed = wordsOf(row).includes(brief);
      // Prompts that leave the queue together make one turn, which has the id of the last.
      isInBatch = row.promptSource === "queued" && (isNamed || isInBatch);
      if (isNamed || isInBatch) fate = isEarlier || !turn || id === turn ? "seen" : { beganTurn: id };
      // A prompt goes in as typed only when nothing waits. The queue was lost, as in a crash.
      else if (fate === "queued" && !isEarlier && id !== turn && row.promptSource === "typed") fate = "withdrawn";
      // Another prompt had begun this turn, so the brief is in the queue even if its row is not yet on disk.
      else if (isEarlier && turn && id === turn && row.origin && fate !== "queued") fate = "queued";
    }
  }
  return fate ?? "seen";
}

function fateWithin(transcript: string, sent: Sent, after: number): { fate: Fate; hasMore: boolean } {
  const room = NEAR_BYTES + Math.min(2 * sent.bytes, FAR_BYTES);
  const start = Math.max(0, sent.offset - room);
  const length = sent.offset - start + room + after;
  const bytes = readWindow(transcript, start, length);
  const split = bytes.lastIndexOf("\n", Math.max(0, sent.offset - start - 1)) + 1;
  const rows = (part: Buffer) =>
    jsonLines(
      part.toString(),
      (line) => /"(?:queue-operation|user|preventContinuation)"/.test(line) && !line.includes('"tool_use_id"'),
    );
  return {
    fate: replayQueue(rows(bytes.subarray(0, split)), rows(bytes.subarray(split)), sent),
    hasMore: bytes.length === length,
  };
}

export function fateOf(transcript: string, sent: Sent): Fate {
  const near = fateWithin(transcript, sent, 0);
  if (near.fate === "seen" || !near.hasMore) return near.fate;
  const { fate, hasMore } = fateWithin(transcript, sent, FAR_BYTES);
  return fate === "queued" && hasMore ? "seen" : fate;
}

export function wasCutOff({ pid, transcript, offset, at }: Whereabouts): boolean {
  if (!transcript) return false;
  // Esc before the first reply leaves nothing in the transcript, but the session's own status file goes idle.
  const status = fields(readJson(join(transcript, "../../..", "sessions", `${pid}.json`)));
  if (status.status === "idle" && Number(status.statusUpdatedAt) > at) return true;
  const last = jsonLines(readTail(transcript, offset)).findLast(({ type }) => type === "user" || type === "assistant");
  return Boolean(last && (last.isApiErrorMessage || wordsOf(last).startsWith("[Request interrupted by user")));
}

export const subagentsFolder = (transcript: string) => join(transcript.replace(/\.jsonl$/, ""), "subagents");

const subagentFile = (transcript: string, id: string) => statOf(join(subagentsFolder(transcript), `agent-${id}.jsonl`));

export const subagentStartedAt = (transcript: string, id: string) =>
  subagentFile(transcript, id)?.birthtimeMs || undefined;

export const notifiedTask = (prompt: string) => /^<task-notification>\s*<task-id>([\w-]+)</.exec(prompt)?.[1];

/** A subagent that ends during the agent's last reply is gone from the stop event before the agent has its result. */
export function endedSubagents(transcript: string): string[] {
  if (!statOf(subagentsFolder(transcript))) return [];
  const rows = jsonLines(readTail(transcript, 0), (line) => line.includes('"queue-operation"'));
  // Only what came after the last row that took something out surely still waits. A wrong wait would lose the ask.
  return rows
    .slice(rows.findLastIndex(({ operation }) => operation !== "enqueue") + 1)
    .flatMap(({ content }) => notifiedTask(text(content) ?? "") ?? [])
    .filter((id) => subagentFile(transcript, id));
}

/** The first thing that the person typed, as opposed to a command or a paste. */
export function firstPrompt(transcript: string | undefined): string | undefined {
  const rows = transcript ? jsonLines(readWindow(transcript, 0, 4 * NEAR_BYTES).toString()) : [];
  return rows
    .filter(isPrompt)
    .map(wordsOf)
    .find((words) => !/^\s*[<[]/.test(words));
}
