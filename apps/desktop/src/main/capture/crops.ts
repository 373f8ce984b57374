import { findSecrets } from "@debrief/briefs/store";
import { cropOf, type Mark, readingArea, resemblesSecret } from "@debrief/capture";
import type { Crop } from "../../contract/capture.ts";
import { startEngine } from "./engines/start.ts";
import type { Still } from "./stills.ts";

export type ReadCrop = Omit<Crop, "number">;

/** Cuts out and reads each mark once, as soon as it appears, so that little is left to do at the end. */
export function startCropping(stills: Still[], ended: AbortSignal) {
  let engine: ReturnType<typeof startEngine<"ocr">> | undefined;
  const crops = new Map<number, Promise<ReadCrop>>();

  async function read(mark: Mark): Promise<ReadCrop> {
    engine ??= startEngine("ocr", ended);
    const still = stills[mark.still] as Still;
    const area = still.image.crop(readingArea(mark, still));
    const lines = await engine("read", { ...area.getSize(), data: area.toBitmap() }, still.scale).catch(() => {});
    const { box, text, surroundings } = cropOf(mark, still, lines ?? []);
    const png = new Uint8Array(still.image.crop(box).toPNG());
    if (!lines) return { png, text, heldBecause: "could not be read, so it was not checked for secrets" };
    const secret = findSecrets(surroundings).length > 0 || resemblesSecret(surroundings);
    return { png, text, heldBecause: secret ? "seems to show a secret" : undefined };
  }

  return (mark: Mark) => {
    const crop = crops.get(mark.id) ?? read(mark);
    crops.set(mark.id, crop);
    return crop;
  };
}
