import type { Rule } from "@debrief/briefs/model";
import { z } from "zod";
import { change, type Folder, words } from "./memory.ts";
import { id, type Methods, nothing, typed } from "./method.ts";

export interface ProjectView {
  id: string;
  name: string;
  /** Its clones and their worktrees on this machine, last used first. */
  folders: Folder[];
  /** The folders that could become a project of their own. */
  splittable: string[];
  rules: Rule[];
  /** Whether it is made of several that were joined. */
  linked: boolean;
  /** Whether agents in other projects may read it. */
  open: boolean;
}

export const projectMethods = {
  "projects.get": { input: id, result: typed<ProjectView>() },
  /** Folders that Claude Code has worked in and that are no project yet. */
  "projects.offers": { input: nothing, result: typed<Folder[]>() },
  /** Returns the project's id. A path is taken only as the user typed or picked it. */
  "projects.add": change(z.union([z.object({ offer: id }), z.object({ path: words })]), z.string()),
  "projects.rename": change(z.object({ project: id, name: words })),
  /** Makes it part of another project or, with null, undoes its links. */
  "projects.link": change(z.object({ project: id, into: id.nullable() })),
  "projects.split": change(z.object({ project: id, folder: id })),
  "projects.setOpen": change(z.object({ project: id, open: z.boolean() })),
  "rules.add": change(z.object({ project: id, text: words, replacing: id.optional() })),
  "rules.accept": change(z.object({ project: id, rule: id })),
} satisfies Methods;
