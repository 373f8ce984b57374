// A project's rules. Every brief carries them as instructions, so one counts only once the user has accepted its very
// words on this machine.
import { entriesOf } from "./catalog/rows.ts";
import { readJson, removePath, writeJson } from "./disk/files.ts";
import { statePath } from "./disk/paths.ts";
import { digest } from "./ids.ts";
import type { Memory } from "./memory.ts";
import { LIMITS, Refusal, type Rule } from "./model.ts";
import { allRulesText } from "./notes/carry.ts";
import { oneLine } from "./notes/text.ts";
import { getProject } from "./projects.ts";
import { inOrder, ofKind } from "./records/entries.ts";
import { addRecord, addTombstone } from "./records/write.ts";
import { maskSecrets } from "./secrets.ts";

const acceptance = (memory: Memory, id: string) => statePath(memory.home, "rules", `${id}.json`);

const ruleEntries = (memory: Memory, project: string) =>
  memory.read((catalog) =>
    ofKind(inOrder(getProject(memory, project).members.flatMap((id) => entriesOf(catalog, id))), "rule"),
  );

function findRule(memory: Memory, project: string, id: string) {
  const entry = ruleEntries(memory, project).find((rule) => rule.id === id);
  if (!entry) throw new Refusal(`This project has no rule ${id}.`);
  return entry;
}

export const listRules = (memory: Memory, project: string): Rule[] =>
  ruleEntries(memory, project).map(({ id, record: { text } }) => ({
    id,
    text,
    accepted: readJson(acceptance(memory, id)) === digest(text),
  }));

function checkRoom(memory: Memory, project: string, text: string, replacing?: string): void {
  const others = listRules(memory, project).filter(({ id, accepted }) => accepted && id !== replacing);
  if (allRulesText([...others.map((rule) => rule.text), text]).length > LIMITS.rulesChars) {
    throw new Refusal("A project's rules are limited to 1,000 characters in all. Shorten this one or remove another.");
  }
}

/** Adds a rule, in place of another if `replacing` is given, and returns its id. */
export function addRule(memory: Memory, project: string, words: string, replacing?: string): string {
  const text = maskSecrets(oneLine(words));
  if (!text) throw new Refusal("A rule needs some words.");
  if (replacing) findRule(memory, project, replacing);
  checkRoom(memory, project, text, replacing);
  const owner = getProject(memory, project).id;
  const id = addRecord(memory.home, { project: owner, owner }, { kind: "rule", text });
  writeJson(acceptance(memory, id), digest(text));
  if (replacing) forgetRule(memory, project, replacing);
  return id;
}

export function acceptRule(memory: Memory, project: string, id: string): void {
  const { text } = findRule(memory, project, id).record;
  checkRoom(memory, project, text, id);
  writeJson(acceptance(memory, id), digest(text));
}

export function forgetRule(memory: Memory, project: string, id: string): void {
  addTombstone(memory.home, findRule(memory, project, id), id);
  removePath(acceptance(memory, id));
  memory.erase();
}
