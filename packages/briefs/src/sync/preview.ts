import type { Memory } from "../memory.ts";
import { listTasks } from "../tasks.ts";
import { type MemoryFile, storedFiles } from "../transfer/files.ts";
import type { Sharing, SyncChoice, SyncPreview } from "./model.ts";
import { choiceAt } from "./remotes.ts";
import { chosenProjects, grownProjects } from "./sharing.ts";

const TASKS_SHOWN = 10;

/** All that a choice lets leave this machine. It asks nothing of the remote. */
export function previewSync(memory: Memory, choice: Sharing): SyncPreview {
  return memory.read(() => {
    const chosen = chosenProjects(memory, choice).map((project) => ({
      ...project,
      files: storedFiles(memory, project.members, choice),
    }));
    const projects = chosen.map(({ id, name, files }) => {
      const count = (test: (file: MemoryFile) => unknown) =>
        files.filter((file) => !file.tombstone && test(file)).length;
      return {
        id,
        name,
        briefs: count((file) => file.id === file.owner && !file.attachment),
        reports: count((file) => file.id.startsWith("r-")),
        attachments: count((file) => file.attachment),
        tasks: listTasks(memory, { project: id, limit: TASKS_SHOWN + 1 }).map(({ title }, place) =>
          place < TASKS_SHOWN ? title : "and all older tasks",
        ),
      };
    });
    return { projects, files: chosen.flatMap(({ files }) => files.map(({ path }) => path)) };
  });
}

/** Whether a choice lets more leave than the user has agreed to for its remote. */
export function needsPreview(memory: Memory, choice: SyncChoice): boolean {
  const agreed = choiceAt(memory.home, choice.url);
  if (!agreed || (choice.attachments && !agreed.attachments) || (choice.all && !agreed.all)) return true;
  const known = new Set(chosenProjects(memory, agreed).map(({ id }) => id));
  for (const { id } of grownProjects(memory, agreed)) known.delete(id);
  return chosenProjects(memory, choice).some(({ id }) => !known.has(id));
}
