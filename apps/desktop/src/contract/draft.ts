import { LIMITS, type TaskRow } from "@debrief/briefs/model";
import { z } from "zod";
import { change } from "./memory.ts";
import { id, type Methods, nothing, typed } from "./method.ts";

const attachment = z.object({
  id,
  name: z.string().min(1).max(255),
  /** Text read from a screenshot. */
  text: z.string().optional(),
});

/** The brief that is being written. */
export const draft = z.object({
  text: z.string(),
  project: id.optional(),
  /** One of the project's folders, by its id. */
  folder: id.optional(),
  task: id.optional(),
  attachments: z.array(attachment).max(LIMITS.draftFiles),
});
export type Draft = z.infer<typeof draft>;

/** Each save has a new stamp, by which a page knows that another page has saved since. */
export const savedDraft = draft.extend({ stamp: id.optional() });

export interface Preview {
  prompt: string;
  /** The kinds of secret in the user's own words. */
  secrets: string[];
}

export const draftMethods = {
  "draft.get": { input: nothing, result: savedDraft },
  "draft.save": { input: savedDraft, result: nothing },
  /** Keeps a file's bytes for the draft, and returns the id under which the draft may list it. */
  "draft.keepFile": { input: z.object({ name: z.string(), bytes: z.base64() }), result: id },
  "draft.readFile": { input: id, result: z.base64() },
  "draft.dropFile": { input: id, result: nothing },
  "draft.preview": { input: draft, result: typed<Preview>() },
  /** The draft's own task, if it has one, and those that its text may continue. */
  "draft.suggest": { input: draft, result: typed<TaskRow[]>() },
  /** Files the brief and empties the draft. */
  "draft.file": change(draft, z.object({ id, task: id })),
} satisfies Methods;
