// The brief that is being written. The page holds it, and the core keeps a copy on disk.
import { LIMITS } from "@debrief/briefs/model";
import { withoutCrop } from "@debrief/capture/model";
import { create } from "zustand";
import type { Crop } from "../../contract/capture.ts";
import type { Draft } from "../../contract/draft.ts";
import { call, isDesktop, on } from "../bridge/call.ts";
import { useToasts } from "../controls/toast.ts";
import { useView } from "../shell/view.ts";

const EMPTY = { text: "", task: undefined, attachments: [] } satisfies Draft;

interface DraftState {
  draft: Draft;
  /** Crops that are held back. Neither they nor their tags reach the disk unless the user says so. */
  held: Crop[];
  saved: boolean;
}

export const useDraft = create<DraftState>(() => ({ draft: EMPTY, held: [], saved: true }));
const current = () => useDraft.getState().draft;

const paragraphs = (first: string, second: string) => [first.trimEnd(), second].filter(Boolean).join("\n\n");

export const isBlank = ({ text, attachments }: Draft) => text.trim() === "" && attachments.length === 0;

let saving: Promise<void> | undefined;
/** Of the last save that this page made or read. */
let stamp: string | undefined;

async function restore(atStart: boolean) {
  const before = current();
  const { stamp: keptStamp, ...kept } = await call("draft.get");
  if (!atStart && (!keptStamp || keptStamp === stamp)) return;
  stamp = keptStamp;
  const { text, attachments } = current();
  const added = attachments.filter((file) => !before.attachments.includes(file));
  useDraft.setState({
    draft: {
      ...kept,
      text: text === before.text ? kept.text : paragraphs(kept.text, text),
      attachments: [...kept.attachments, ...added],
    },
  });
}

let restored = restore(true).catch(() => {});
// The app and every tab of `debrief serve` share one draft.
on("window.focused", () => {
  if (!saving && useDraft.getState().saved) restored = restored.then(() => restore(false)).catch(() => {});
});

/** One save is out at a time, and the next takes whatever was typed meanwhile. */
async function save() {
  await restored;
  let sent: Draft | undefined;
  while (sent !== current()) {
    sent = current();
    stamp = crypto.randomUUID();
    const text = useDraft.getState().held.reduce((text, { number }) => withoutCrop(text, number), sent.text);
    const saved = await call("draft.save", { ...sent, text, stamp }).then(
      () => true,
      () => false,
    );
    useDraft.setState({ saved });
  }
  saving = undefined;
}

export function changeDraft(change: Partial<Draft>) {
  useDraft.setState({ draft: { ...current(), ...change } });
  saving ??= save();
}

export const chooseProject = (project: string | undefined) =>
  project !== current().project && changeDraft({ project, folder: undefined, task: undefined });

/** Opens the composer. Words that are already in it stay. */
export async function compose({ task, project, folder, quote }: Partial<Draft> & { quote?: string } = {}) {
  // A core that is busy indexing does not keep the user from writing.
  await Promise.race([restored, new Promise((resolve) => setTimeout(resolve, 200))]);
  const view = useView.getState();
  const draft = current();
  const wanted = [
    isBlank(draft) ? view.project : undefined,
    draft.project,
    view.shown?.project,
    view.overview?.lastProject,
  ];
  const known = view.overview?.projects ?? [];
  const fallback = known.find(({ onThisMachine }) => onThisMachine) ?? known[0];
  if (project || view.overview)
    chooseProject(project ?? wanted.find((id) => known.some((other) => other.id === id)) ?? fallback?.id);
  if (task || (isBlank(draft) && !view.composing)) changeDraft({ task });
  if (folder) changeDraft({ folder });
  if (quote && !draft.text.includes(quote)) changeDraft({ text: `${paragraphs(draft.text, quote)}\n\n` });
  useView.setState({ composing: true, dialog: undefined });
}

export function closeComposer() {
  useView.setState({ composing: false });
  // The window stays in front if it has a failure to tell of, or an undo to offer.
  const { toast } = useToasts.getState();
  if (isDesktop) call("window.stepBack", !toast?.failed && !toast?.undo);
}

interface NewFile {
  name: string;
  content: Blob;
  /** What a screenshot says. */
  text?: string;
}

async function keep({ name, content, text }: NewFile) {
  if (content.size > LIMITS.attachmentBytes)
    throw new Error(`${name} is over the limit of ${LIMITS.attachmentBytes >> 20} MB, so it was not attached.`);
  if (current().attachments.length >= LIMITS.draftFiles)
    throw new Error(`A brief is limited to ${LIMITS.draftFiles} attachments.`);
  const bytes = await content.bytes().catch(() => {
    throw new Error(`${name} could not be read. A folder cannot be attached.`);
  });
  const id = await call("draft.keepFile", { name, bytes: bytes.toBase64() });
  changeDraft({ attachments: [...current().attachments, { id, name, text }] });
}

/** Files that are on their way into the draft, one at a time and in order. Sending and discarding wait for them. */
const arriving: Promise<void>[] = [];

export function attach(file: NewFile) {
  const kept = Promise.allSettled(arriving.slice(-1))
    .then(() => keep(file))
    .finally(() => void arriving.shift());
  arriving.push(kept);
  return kept;
}

/** Opens the composer with more words and files in it. */
export async function addToDraft({ text, files, held }: { text: string; files: NewFile[]; held: Crop[] }) {
  await compose();
  useDraft.setState((state) => ({ held: [...state.held, ...held] }));
  changeDraft({ text: paragraphs(current().text, text) });
  await Promise.all(files.map(attach));
}

export const changeFileText = (id: string, text: string) =>
  changeDraft({ attachments: current().attachments.map((file) => (file.id === id ? { ...file, text } : file)) });

export async function detach(id: string) {
  changeDraft({ attachments: current().attachments.filter((file) => file.id !== id) });
  await call("draft.dropFile", id);
}

/** Returns the way to bring it back. */
export async function discardDraft() {
  await Promise.allSettled(arriving);
  const { attachments, ...words } = current();
  const files = await Promise.all(
    attachments.map(async (file) => ({
      ...file,
      content: new Blob([Uint8Array.fromBase64(await call("draft.readFile", file.id).catch(() => ""))]),
    })),
  );
  await Promise.all(attachments.map(({ id }) => detach(id)));
  const { held } = useDraft.getState();
  useDraft.setState({ held: [] });
  changeDraft(EMPTY);
  return async () => {
    await addToDraft({ text: words.text, files, held });
    changeDraft({ project: words.project, folder: words.folder, task: words.task });
  };
}

export async function fileDraft() {
  await Promise.all(arriving);
  await saving;
  const filed = await call("draft.file", current());
  changeDraft(EMPTY);
  return filed;
}
