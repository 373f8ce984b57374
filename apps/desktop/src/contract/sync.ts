import type { SyncPreview, SyncRemote, SyncResult } from "@debrief/briefs/model";
import { z } from "zod";
import { change } from "./memory.ts";
import { id, type Methods, nothing, typed } from "./method.ts";

const sharing = z.object({ all: z.boolean(), projects: z.array(id), attachments: z.boolean() });

export const syncMethods = {
  "sync.remotes": { input: nothing, result: typed<SyncRemote[]>() },
  "sync.preview": { input: sharing, result: typed<SyncPreview["projects"]>() },
  /** Sets up the remote at `url`, or changes the remembered one that has this `id`. Returns its id. */
  "sync.agree": change(
    sharing.extend({ automatic: z.boolean(), remote: z.union([z.object({ id }), z.object({ url: z.string() })]) }),
    z.string(),
  ),
  "sync.now": change(id, typed<SyncResult>()),
  "sync.forget": change(id),
} satisfies Methods;
