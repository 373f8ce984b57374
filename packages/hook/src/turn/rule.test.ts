import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { deleteBrief, getTask, requestSentence, saveReport } from "@debrief/briefs";
import { testSession } from "@debrief/testing/hook";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readHookLog, settleStops, sweepSessions, watchWorking, workingBriefs } from "../index.ts";
import { readSession, writeSession } from "./sessions.ts";

const NO_PROCESS = 2 ** 30;
const AGAIN = { stop_hook_active: true };

test("a brief pasted earlier does not nag later turns", async () => {
  const { brief, prompt, stop } = testSession();
  await prompt(brief().prompt);
  expect(await stop()).toMatch(/save_outcome.*outcome\.md.*not_worked/s);
  expect(await stop(AGAIN)).toBeUndefined();
  await prompt("What time is it?");
  expect(await stop()).toBeUndefined();
});

test("only a non-empty report since the brief arrived answers it", async () => {
  const { brief, prompt, stop, machine, reports } = testSession();
  const { id, prompt: text, outcomePath } = brief();
  machine.write(outcomePath, "From an earlier turn.");
  await prompt(text);
  machine.write(outcomePath, "\n## Did\n");
  expect(await stop()).toContain(id);
  machine.write(outcomePath, "Status: not_worked");
  expect(await stop(AGAIN)).toBeUndefined();
  expect(reports(id).map(({ status }) => status)).toEqual(["partial", "not_worked"]);
});

test("two briefs get one ask, which leaves out those that are reported or deleted", async () => {
  const { brief, prompt, stop, home, memory } = testSession();
  const briefs = [brief(), brief(), brief(), brief()];
  await prompt(briefs.map((each) => each.prompt).join("\n"));
  saveReport(home, briefs[0].id, { summary: "Done." });
  deleteBrief(memory, briefs[1].id);
  const ask = await stop();
  expect(briefs.map(({ id }) => ask.includes(id))).toEqual([false, false, true, true]);
});

test("when another hook has kept the turn going, the answer is kept and nothing is asked", async () => {
  const { brief, prompt, stop, reports } = testSession();
  const filed = brief();
  await prompt(filed.prompt);
  expect(await stop(AGAIN)).toBeUndefined();
  expect(reports(filed.id)).toMatchObject([{ confirmed: false, summary: "Done." }]);
});

test.each(["repository", "plain folder"])(
  "a later turn in a %s leaves a report only if it changed files",
  async (kind) => {
    const { brief, prompt, stop, reports, home, edit, note, folder } = testSession();
    if (kind === "plain folder") rmSync(join(folder, ".git"), { recursive: true });
    const { id, task, prompt: text } = brief();
    await prompt(text);
    edit("cart.ts");
    saveReport(home, id, { summary: "Merged." });
    await stop();
    await prompt("Why?");
    await stop();
    expect([reports(id).length, note(task).wentOn]).toEqual([1, false]);
    await prompt("Rename it.");
    await sleep(30);
    edit("cart.ts");
    expect(await stop()).toBeUndefined();
    expect([reports(id).length, note(task).wentOn]).toEqual([2, true]);
  },
);

test("a subagent of an earlier turn is no reason to wait", async () => {
  const { brief, prompt, stop, machine, transcript } = testSession();
  machine.write(transcript.replace(".jsonl", "/subagents/agent-old.jsonl"), "");
  await prompt(brief().prompt);
  const running = (id) => ({ background_tasks: [{ id, type: "subagent", status: "running" }] });
  expect(await stop(running("new"))).toBeUndefined();
  expect(await stop(running("old"))).toBeDefined();
});

test.each([false, true])("a queued brief waits for the subagent of its own turn (more words: %s)", async (more) => {
  const { brief, prompt, send, stop, row, nextTurn, machine, transcript } = testSession();
  const text = brief().prompt;
  await prompt("Ordinary work.");
  await send("UserPromptSubmit", { prompt: text });
  row({ type: "queue-operation", operation: "enqueue", content: text });
  await stop();
  row({ type: "queue-operation", operation: "dequeue" });
  row({ type: "user", promptId: nextTurn(), promptSource: "queued", message: { content: text } });
  // A file's clock is coarser than ours.
  await sleep(30);
  machine.write(transcript.replace(".jsonl", "/subagents/agent-a.jsonl"), "");
  await sleep(30);
  if (more) await send("UserPromptSubmit", { prompt: "Mind the tests." });
  expect(await stop({ background_tasks: [{ id: "a", type: "subagent", status: "running" }] })).toBeUndefined();
  await prompt("<task-notification>");
  expect(await stop()).toBeDefined();
});

test("a scheduled prompt is not the person's answer to a question, and its words are not kept", async () => {
  const { brief, prompt, stop, home } = testSession();
  const { id, prompt: text } = brief();
  const scheduled = { session_crons: [{ prompt: "Check the deploy." }] };
  await prompt(text);
  saveReport(home, id, { status: "question", summary: "Which coupon wins?" });
  await stop(scheduled);
  expect(readFileSync(join(home, "state/turns/s-1.json"), "utf8")).not.toContain("deploy");
  await prompt("Check the deploy.");
  expect(await stop(scheduled)).toBeUndefined();
  await prompt("The newer.");
  expect(await stop(scheduled)).toContain(id);
});

test("a huge brief is known to be queued, though its row was written before its event", async () => {
  const { brief, send, stop, row } = testSession();
  const { prompt } = brief("word ".repeat(150_000));
  row({ type: "queue-operation", operation: "enqueue", content: prompt });
  await send("UserPromptSubmit", { prompt });
  expect(await stop()).toBeUndefined();
});

test("the log says why, and neither it nor the session holds a prompt or a secret", async () => {
  const { brief, prompt, stop, home } = testSession();
  await prompt(brief("Private words").prompt);
  await stop({ last_assistant_message: `Used ghp_${"a1B2".repeat(9)}` });
  expect(readHookLog(home).map(({ decision }) => decision)).toEqual(["Asked for a report.", "A brief arrived."]);
  for (const file of ["hook.log", "turns/s-1.json"]) {
    expect(readFileSync(join(home, "state", file), "utf8")).not.toMatch(/Private words|ghp_/);
  }
});

test("a watcher hears when work starts and when the agent dies, and old sessions are forgotten", async () => {
  const { brief, prompt, home, machine, env, memory } = testSession();
  const agent = machine.start(process.execPath, ["-e", "process.stdin.resume()"]);
  env.DEBRIEF_AGENT_PID = String(agent.pid);
  const heard = [];
  const stopWatching = watchWorking(home, (briefs) => heard.push(briefs));
  const { id, task, prompt: text } = brief();
  await prompt(text);
  await vi.waitFor(() => expect(heard).toEqual([[id]]), 60_000);
  agent.kill("SIGKILL");
  await vi.waitFor(() => expect(heard).toEqual([[id], []]), 60_000);
  stopWatching();
  expect(getTask(memory, task).state).toBe("no_report");

  const session = join(home, "state/turns/s-1.json");
  sweepSessions(home);
  expect(existsSync(session)).toBe(true);
  for (const path of [session, join(home, "state/locks/s-1")]) utimesSync(path, 0, 0);
  sweepSessions(home);
  expect(["turns", "locks"].flatMap((folder) => readdirSync(join(home, "state", folder)))).toEqual([]);
});

test("an agent whose process cannot be seen from here is still asked after a sweep", async () => {
  const { brief, prompt, stop, home, env } = testSession();
  env.DEBRIEF_AGENT_PID = String(NO_PROCESS);
  await prompt(brief().prompt);
  sweepSessions(home);
  expect(await stop()).toBeDefined();
});

test.each(["", "{", "null", '{"format":1}', '{"format":1,"state":{"turn":3}}'])(
  "a session file that holds %j does not cost the next brief its report",
  async (content) => {
    const { brief, prompt, stop, machine, home } = testSession();
    machine.write(join(home, "state/turns/s-1.json"), content);
    expect(workingBriefs(home)).toEqual([]);
    await prompt(brief().prompt);
    expect(await stop()).toBeDefined();
  },
);

/** Claude Code as the recordings show it. It knows what the model has seen, and so when an ask is due. */
function simulate({ home, send, stop, row, nextTurn }, newBrief) {
  let turn: { id: string; owed: string[]; blocked: boolean } | undefined;
  let queue = [];
  const see = ({ brief }) => brief && turn.owed.push(brief);
  const begin = () => {
    turn = { id: nextTurn(), owed: [], blocked: false };
  };
  function open(message, promptSource, kind = "human") {
    row({ type: "user", promptId: turn.id, promptSource, origin: { kind }, message: { content: message.text } });
    see(message);
  }
  const leaveQueue = (operation) => {
    const left = queue;
    queue = [];
    for (const { text } of left) row({ type: "queue-operation", operation, content: text });
    return left;
  };
  async function submit(message, kind) {
    const isQueued = Boolean(turn);
    if (!isQueued) begin();
    await send("UserPromptSubmit", { prompt: message.text });
    if (!isQueued) return open(message, "typed", kind);
    queue.push(message);
    row({ type: "queue-operation", operation: "enqueue", content: message.text });
  }
  async function end(otherBlocks) {
    if (!turn) return;
    // As the launcher does.
    const isNoted = turn.blocked && existsSync(join(home, "state/turns/s-1.asked"));
    if (isNoted) writeFileSync(join(home, "state/turns/s-1.stopped"), "");
    const ask = isNoted ? undefined : await stop({ stop_hook_active: turn.blocked });
    expect([...new Set(ask?.match(/b-\d{6}-\w{9}/g))].sort()).toEqual(turn.blocked ? [] : turn.owed);
    turn.blocked = !turn.blocked && Boolean(ask || otherBlocks);
    if (turn.blocked) return;
    turn = undefined;
    if (!queue.length) return expect(workingBriefs(home)).toEqual([]);
    // All that waits makes one turn. Each prompt has an id of its own, and the turn has the last.
    for (const _ of queue) row({ type: "queue-operation", operation: "dequeue" });
    begin();
    for (const message of queue.splice(0)) {
      turn.id = nextTurn();
      open(message, "queued");
    }
  }
  return {
    brief: () => submit(newBrief()),
    words: () => submit({ text: "Some words." }),
    notification: () => submit({ text: "<task-notification>" }, "task-notification"),
    shell: () => turn ?? begin(),
    absorb: () => leaveQueue("remove").forEach(see),
    withdraw: () => leaveQueue("popAll"),
    save: () => turn?.owed.length && saveReport(home, turn.owed.shift(), { summary: "Done." }),
    read: () => settleStops(home),
    stop: () => end(false),
    "stop, and another hook blocks": () => end(true),
    crash() {
      const session = readSession(home, "s-1");
      if (session) writeSession(home, { ...session, pid: NO_PROCESS });
      queue = [];
      turn = undefined;
    },
    escape() {
      leaveQueue("popAll");
      row({ type: "user", message: { content: "[Request interrupted by user]" } });
      turn = undefined;
    },
  };
}

test("in any order of events it asks once in a turn, for just the briefs that were seen and not reported", async () => {
  const session = testSession();
  let count = 0;
  const agent = simulate(session, () => {
    const brief = `b-270102-${String(++count).padStart(9, "0")}`;
    return { brief, text: requestSentence(brief, "outcome.md") };
  });
  const moves = fc.array(fc.constantFrom(...Object.keys(agent), "brief", "stop", "stop"), {
    maxLength: 16,
    size: "max",
  });
  const property = fc.asyncProperty(moves, async (names) => {
    agent.escape();
    await session.send("SessionEnd");
    for (const name of names) await agent[name]();
    expect(readHookLog(session.home).filter(({ moment }) => moment === "error")).toEqual([]);
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});
