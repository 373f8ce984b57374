import type { Formatter, RepositorySettings } from "@debrief/hook/model";
import type { RepositoryView, TypedCheck } from "../../contract/hooks.ts";
import { call } from "../bridge/call.ts";
import { toast } from "../controls/toast.ts";

export type Kind = keyof RepositorySettings;

/** A check or a formatter of a repository. Without an index, it is one that is yet to be added. */
export interface Slot {
  repository: RepositoryView;
  index?: number;
}

const setList = (repository: RepositoryView, kind: Kind, list: unknown[]) =>
  call("hooks.setCommands", { repository: repository.id, [kind]: list });

export function saveCommand(kind: Kind, { repository, index }: Slot, item: TypedCheck | Formatter) {
  const list: unknown[] = repository[kind];
  return setList(repository, kind, index === undefined ? [...list, item] : list.with(index, item));
}

export async function removeCommand(kind: Kind, { repository, index }: Slot) {
  const list: unknown[] = repository[kind];
  await setList(
    repository,
    kind,
    list.filter((_, at) => at !== index),
  );
  toast(`Removed from ${repository.name}.`, { undo: () => setList(repository, kind, list) });
}
