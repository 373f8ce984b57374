// Each hook of the switchboard, switched on as a user would and run by the real Claude Code.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadedInstructions } from "@debrief/hook";
import { repositoryRoot } from "@debrief/testing";
import { expect } from "@playwright/test";
import { bash, save, test, write } from "./desk.ts";

const KEY = `ghp_${"a1B2".repeat(9)}`;
const WITH_BASH = { args: ["--allowedTools", "Bash"] };

test("context: after a compaction the agent has its brief, note and files again, and is still asked", async ({
  desk,
}) => {
  const first = await desk.brief();
  await desk.turn(first.prompt, [save(first.id, { open: ["Which coupon wins?"] }), { text: "Done." }]);
  const brief = await desk.brief("Now the coupons.", "--task", first.task);
  const work = [bash("ls"), bash("ls"), { ...bash("echo a > coupon.ts"), inputTokens: 990_000 }];
  await desk.turn(brief.prompt, [...work, { text: "Done." }, save(brief.id), { text: "Saved." }], WITH_BASH);
  expect(desk.model.requests.filter(({ kind }) => kind === "compact")).toHaveLength(1);
  expect(desk.heard()).toMatch(/after compaction.*Now the coupons.*Which coupon wins.*- coupon\.ts.*Report back on/s);
  expect(desk.askedAfter()).toEqual(["Done."]);
});

test("checks: a question is left alone; a failure shares the ask for a report and shows on it", async ({ desk }) => {
  await desk.debrief("hooks", "enable", "checks");
  await desk.debrief("checks", "add", "--changed", "NOTES.md");
  await desk.debrief("checks", "add", "--run", "echo 2 tests failed; exit 1", "--when", "*.ts");
  await desk.turn("What is this?", [{ text: "A shop." }]);
  await desk.turn("Add a file.", [bash("echo a > a.txt"), { text: "Added." }, { text: "No notes." }], WITH_BASH);
  expect(desk.heard()).toContain("NOTES.md changed");

  const brief = await desk.brief();
  const steps = [
    bash("echo a > a.ts"),
    { text: "Done." },
    bash("echo a > NOTES.md"),
    save(brief.id),
    { text: "Saved." },
  ];
  await desk.turn(brief.prompt, steps, WITH_BASH);
  expect(desk.askedAfter()).toEqual(["Done."]);
  expect(desk.heard()).toMatch(/> 2 tests failed.*No report was saved/s);
  const [{ checks }] = await desk.reports(brief);
  expect(checks).toMatchObject([
    { passed: true },
    { passed: false, output: expect.stringContaining("2 tests failed") },
  ]);
});

test("checks: a subagent is asked too, if the user chooses", async ({ desk }) => {
  await desk.debrief("hooks", "enable", "checks", "--subagents");
  await desk.debrief("checks", "add", "--changed", "NOTES.md");
  const input = {
    description: "Add",
    prompt: "Add a file.",
    subagent_type: "general-purpose",
    run_in_background: false,
  };
  const subagent = [bash("echo a > a.ts"), { text: "Added." }, bash("echo a > NOTES.md"), { text: "Noted." }];
  await desk.turn("Delegate.", [{ tool: "Agent", input }, ...subagent, { text: "Done." }], WITH_BASH);
  expect([existsSync(desk.file("NOTES.md")), desk.askedAfter()]).toEqual([true, []]);
});

test("secrets: a key is replaced, never overwritten in a file, and no command is approved", async ({ desk }) => {
  await desk.debrief("hooks", "enable", "secrets");
  const env = desk.machine.write(desk.file(".env"), "TOKEN=real");
  const steps = [bash(`echo got:${KEY}`), bash(`echo TOKEN=${KEY} > .env`), { text: "Done." }];
  await desk.turn("Use the key.", steps, { ...WITH_BASH, denied: 1 });
  expect(desk.heard()).toContain("got:MASKED_GITHUB_TOKEN");
  expect(desk.heard()).toContain("Debrief found a secret");
  expect(readFileSync(env, "utf8")).toBe("TOKEN=real");

  await desk.turn("With no rule.", [bash(`node -p '"${KEY}"'`), { text: "Denied." }], { denied: 1 });
  await desk.debrief("hooks", "enable", "secrets", "--mode", "deny");
  await desk.turn("Again.", [bash(`echo got:${KEY}`), { text: "Denied." }], { ...WITH_BASH, denied: 1 });
  expect(desk.heard()).not.toContain("got:");
});

test("format: only the edited file is formatted, and a failure goes to the agent", async ({ desk }) => {
  const biome = `'${join(repositoryRoot, "node_modules/.bin/biome")}' format --write`;
  await desk.debrief("hooks", "enable", "format", "--command", biome, "--extensions", "ts");
  const [edited, other] = [desk.file("a $(touch b).ts"), desk.machine.write(desk.file("other.ts"), "let  a=1")];
  const steps = [write(edited, "let  a=1"), write(desk.file("broken.ts"), "let = ("), { text: "Done." }];
  await desk.turn("Write.", steps, { mode: "acceptEdits" });
  expect([edited, other].map((path) => readFileSync(path, "utf8"))).toEqual(["let a = 1;\n", "let  a=1"]);
  expect(desk.heard()).toMatch(/formatter failed on .*broken\.ts.*\n> .*parse/);
});

test("judge: a model is asked about the user's condition, and can keep the turn going", async ({ desk }) => {
  await desk.debrief("hooks", "enable", "judge", "--condition", "The answer names its risks.");
  const verdicts = [{ ok: false, reason: "No risk is named." }, { ok: true }];
  desk.side.answer = (body) =>
    JSON.stringify(body).includes("The answer names its risks.")
      ? { text: JSON.stringify(verdicts.shift()) }
      : undefined;
  await desk.turn("Deploy it.", [{ text: "Deployed." }, { text: "It may be slow." }]);
  expect(desk.heard()).toContain("No risk is named.");
  expect(verdicts).toEqual([]);
});

test("audit: the instruction files of a brief's session are listed, also those loaded later", async ({ desk }) => {
  await desk.debrief("hooks", "enable", "audit");
  const files = ["CLAUDE.md", ".claude/rules/style.md", "api/CLAUDE.md"].map(desk.file);
  for (const path of [...files, desk.file("web/CLAUDE.md"), desk.file("api/a.ts")])
    desk.machine.write(path, "Be kind.");
  const brief = await desk.brief();
  const read = { tool: "Read", input: { file_path: desk.file("api/a.ts") } };
  const { session_id } = await desk.turn(brief.prompt, [read, { text: "Done." }, save(brief.id), { text: "Saved." }]);
  const loaded = () => loadedInstructions(desk.machine.support, session_id).map(({ path, scope }) => [path, scope]);
  await expect.poll(() => loaded().sort()).toEqual(files.sort().map((path) => [path, "Project"]));
});
