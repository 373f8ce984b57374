// How a finished recording enters the composer's draft.
import { LIMITS } from "@debrief/briefs/model";
import { cropName, cropNumber, cropsTaggedIn, withoutCrop } from "@debrief/capture/model";
import { create } from "zustand";
import type { Crop } from "../../contract/capture.ts";
import { call, on } from "../bridge/call.ts";
import { addToDraft, attach, changeDraft, detach, useDraft } from "../composer/draft.ts";
import { attempt } from "../controls/toast.ts";

export const useTakes = create<{ problems: string[] }>(() => ({ problems: [] }));

const draft = () => useDraft.getState().draft;
const asFile = ({ number, png, text }: Crop) => ({ name: cropName(number), content: new Blob([png]), text });

const focusWords = () => document.querySelector<HTMLElement>(".composer [data-autofocus]")?.focus();

/** The button that decided goes away with its row, so the keyboard returns to the words. */
function release(number: number) {
  focusWords();
  useDraft.setState(({ held }) => ({ held: held.filter((crop) => crop.number !== number) }));
}

async function receive() {
  const { held } = useDraft.getState();
  const attached = draft().attachments.map(({ name }) => cropNumber(name) ?? 0);
  const taken = [...attached, ...cropsTaggedIn(draft().text), ...held.map(({ number }) => number)];
  const room = Math.max(0, LIMITS.draftFiles - attached.length - held.length);
  const take = await call("capture.take", { firstCrop: Math.max(0, ...taken) + 1, room });
  if (!take) return;
  const { text, crops, problems } = take;
  useTakes.setState({ problems });
  const files = crops.filter((crop) => !crop.heldBecause).map(asFile);
  await addToDraft({ text, files, held: crops.filter((crop) => crop.heldBecause) });
  focusWords();
}

export const listenForTakes = () => on("capture.finished", () => attempt(receive));

export async function acceptCrop(crop: Crop) {
  release(crop.number);
  await attach(asFile(crop));
  const place = ({ name }: { name: string }) => cropNumber(name) ?? Number.MAX_SAFE_INTEGER;
  changeDraft({ attachments: draft().attachments.toSorted((a, b) => place(a) - place(b)) });
}

/** Its picture, its text and its tag in the words all go. */
export async function removeCrop(number: number) {
  release(number);
  changeDraft({ text: withoutCrop(draft().text, number) });
  const file = draft().attachments.find(({ name, text }) => name === cropName(number) && text !== undefined);
  if (file) await detach(file.id);
}
