import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { testSession } from "@debrief/testing/hook";
import { expect, test } from "vitest";
import { updateHookSettings, updateRepositorySettings } from "../index.ts";

function withFormatter(command) {
  const session = testSession();
  updateHookSettings(session.home, { hooks: ["format"] });
  updateRepositorySettings(session.home, session.folder, () => ({ formatters: [{ command, extensions: [".ts"] }] }));
  return { ...session, edited: (file_path) => session.send("PostToolUse", { tool_input: { file_path } }) };
}

const APPEND = `node -e 'fs.appendFileSync(process.argv[1], "!")'`;

test("the file's name is one argument, whatever it holds", async () => {
  const { edit, edited, folder } = withFormatter(APPEND);
  const name = `-a "b" 'c' $(touch x) \`touch y\`; touch z\n*.ts`;
  const path = edit(name, "code");
  expect(await edited(path)).toBeUndefined();
  expect(readFileSync(path, "utf8")).toBe("code!");
  expect(readdirSync(folder).sort()).toEqual([name, ".git", "README.md"]);
});

test("files of other kinds, and files outside the repository, are left alone", async () => {
  const { edit, edited, folder, machine } = withFormatter(APPEND);
  symlinkSync(machine.write(join(machine.root, "far.ts"), "code"), join(folder, "link.ts"));
  for (const path of [edit("a.md", "code"), edit("../near.ts", "code"), join(folder, "link.ts")]) {
    expect([await edited(path), readFileSync(path, "utf8")]).toEqual([undefined, "code"]);
  }
});
