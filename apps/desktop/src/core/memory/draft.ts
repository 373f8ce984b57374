// The brief that is being written. It is saved as it is typed, so a crash loses nothing.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import {
  checkSize,
  fileBrief,
  findSecrets,
  getProject,
  LIMITS,
  listTasks,
  type Memory,
  maskFile,
  maskSecrets,
  previewPrompt,
  Refusal,
  readJson,
  statePath,
  suggestTasks,
  writeAtomically,
  writeJson,
} from "@debrief/briefs";
import { type Draft, type draftMethods, savedDraft } from "../../contract/draft.ts";
import type { Folder } from "../../contract/memory.ts";
import type { Handlers } from "../../contract/method.ts";
import type { Core } from "../core.ts";
import { foldersOf } from "./folders.ts";
import { settledMemory } from "./removals.ts";

const RECENT_TASKS = 3;

const draftPath = (home: string) => statePath(home, "draft", "draft.json");
const filePath = (home: string, id = "") => statePath(home, "draft", "files", id);

function keptFile(home: string, id: string, name: string) {
  if (!existsSync(filePath(home, id))) throw new Refusal(`${name} is no longer there. Remove it, or attach it again.`);
  return readFileSync(filePath(home, id));
}

function folderOf(memory: Memory, { project, folder }: Draft): Folder | undefined {
  const folders = project ? foldersOf(getProject(memory, project)) : [];
  return folders.find(({ id }) => id === folder) ?? folders[0];
}

function suggestions(memory: Memory, draft: Draft) {
  const { text, project, task } = draft;
  if (!project) return [];
  return memory.read(() => {
    const found = text.trim()
      ? suggestTasks(memory, text, { project, branch: folderOf(memory, draft)?.branch })
      : listTasks(memory, { project, limit: RECENT_TASKS });
    const isListed = !task || found.some(({ id }) => id === task);
    return isListed ? found : [...listTasks(memory, { ids: [task] }), ...found.slice(0, 4)];
  });
}

export const draftHandlers: Handlers<typeof draftMethods, Core> = {
  "draft.get": (_, { home }) => savedDraft.safeParse(readJson(draftPath(home))).data ?? { text: "", attachments: [] },
  "draft.save": (draft, { home }) => {
    checkSize("The brief", Buffer.byteLength(draft.text), LIMITS.briefBytes);
    const attachments = draft.attachments.map((file) => ({
      ...file,
      name: maskSecrets(file.name).slice(0, 255),
      text: file.text && maskSecrets(file.text),
    }));
    writeJson(draftPath(home), { ...draft, text: maskSecrets(draft.text), attachments });
  },
  "draft.keepFile": ({ name, bytes }, { home }) => {
    checkSize(name, Buffer.byteLength(bytes, "base64"), LIMITS.attachmentBytes);
    const id = randomUUID();
    writeAtomically(filePath(home, id), maskFile(Buffer.from(bytes, "base64")));
    return id;
  },
  "draft.readFile": (id, { home }) => readFileSync(filePath(home, id), "base64"),
  "draft.dropFile": (id, { home }) => rmSync(filePath(home, id), { force: true }),
  "draft.preview": ({ folder: _, ...draft }, core) => ({
    prompt: previewPrompt(settledMemory(core), draft),
    secrets: [...new Set(findSecrets(draft.text).map(({ kind }) => kind))],
  }),
  "draft.suggest": (draft, core) => suggestions(settledMemory(core), draft),
  "draft.file": (draft, core) => {
    const [{ home }, memory] = [core, settledMemory(core)];
    const attachments = draft.attachments.map(({ id, ...file }) => ({
      ...file,
      bytes: keptFile(home, id, file.name),
    }));
    const { id, task } = fileBrief(memory, { ...draft, folder: folderOf(memory, draft)?.path, attachments });
    writeJson(draftPath(home), { text: "", attachments: [], project: draft.project, folder: draft.folder });
    rmSync(filePath(home), { recursive: true, force: true });
    return { id, task };
  },
};
