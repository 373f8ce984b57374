// The stored format. docs/data.md describes it; a change that an older release cannot read needs a new FORMAT.
import * as z from "zod/mini";
import { type IdKind, isId, isProjectId } from "../ids.ts";
import { FILE_VERDICTS, REPORT_STATUSES, Refusal } from "../model.ts";
import { FORMAT, isAttachmentName, LAST_ORDER, type RecordName } from "./layout.ts";

const text = z.string();
const maybeText = z.nullable(text);
const id = (kind: IdKind) => text.check(z.refine((value) => isId(kind, value)));
// A line is an object so that it is never next to another in the file: git then merges two forgotten lines cleanly.
const lines = z.array(z.object({ id: text.check(z.regex(/^[do]\d+$/)), text }));

const record = <Kind extends string, Shape extends z.core.$ZodShape>(kind: Kind, shape: Shape) =>
  z.object({ kind: z.literal(kind), at: z.iso.datetime(), order: z.int().check(z.lte(LAST_ORDER)), ...shape });

const reword = record("reword", { line: text, text });
const tick = record("tick", { line: text, closed: z.boolean() });
const rename = record("rename", { name: text });

const ofBrief = z.discriminatedUnion("kind", [
  record("brief", {
    task: id("t"),
    source: z.enum(["user", "agent", "import", "adopted"]),
    branch: maybeText,
    attachments: z.array(z.object({ name: text.check(z.refine(isAttachmentName)), text: z.optional(text) })),
    text,
  }),
  record("report", {
    status: z.enum(REPORT_STATUSES),
    confirmed: z.boolean(),
    followUp: z.boolean(),
    summary: text,
    closes: z.array(text),
    did: z.array(text),
    files: z.array(text),
    decided: lines,
    open: lines,
    evidence: z.object({
      branch: maybeText,
      commits: z.array(z.object({ hash: text, subject: text })),
      files: z.array(z.object({ path: text, verdict: z.enum(FILE_VERDICTS) })),
    }),
  }),
  record("delivery", { agent: text, session: text, branch: maybeText }),
  record("checks", { report: id("r"), results: z.array(z.object({ name: text, passed: z.boolean(), output: text })) }),
  record("accept", { report: id("r") }),
  record("move", { task: id("t") }),
  reword,
  tick,
]);

const ofTask = z.discriminatedUnion("kind", [
  record("line", { section: z.enum(["open", "decided"]), text }),
  record("finish", { done: z.boolean() }),
  record("merge", { into: z.nullable(id("t")) }),
  rename,
  reword,
  tick,
]);

const ofProject = z.discriminatedUnion("kind", [
  record("project", { name: text, aliases: z.array(text) }),
  record("link", { into: z.nullable(text.check(z.refine(isProjectId))) }),
  record("rule", { text }),
  rename,
]);

export type StoredRecord = z.infer<typeof ofBrief | typeof ofTask | typeof ofProject>;
export type RecordOf<Kind extends StoredRecord["kind"]> = Extract<StoredRecord, { kind: Kind }>;

function parseDocument(name: RecordName, content: string): { format?: unknown } {
  if (name.id !== name.owner) return JSON.parse(content);
  const [, head, body] = /^---\n(.*?)\n---\n(.*?)\n?$/s.exec(content.replaceAll("\r\n", "\n")) ?? [];
  return { ...JSON.parse(head ?? ""), text: body };
}

/** Reads a record's file, or refuses with the reason. The result keeps the file's order of keys. */
export function parseRecord(name: RecordName, content: string): StoredRecord {
  let document: { format?: unknown };
  try {
    document = { ...parseDocument(name, content) };
  } catch {
    throw new Refusal("It is damaged: its JSON does not parse.");
  }
  const { format, ...fields } = document;
  if (typeof format === "number" && format > FORMAT) {
    throw new Refusal(`It has format ${format}, from a newer Debrief. Update Debrief to read it.`);
  }
  const schema = isId("b", name.owner) ? ofBrief : isId("t", name.owner) ? ofTask : ofProject;
  const fault = format === FORMAT ? z.safeParse(schema, fields).error?.issues[0]?.path.join(".") : "format";
  if (fault !== undefined) throw new Refusal(`It is damaged: "${fault}" is missing or wrong.`);
  return fields as StoredRecord;
}
