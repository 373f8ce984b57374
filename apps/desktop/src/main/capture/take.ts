import { correctIdentifiers, narrate, type Span, type Word } from "@debrief/capture";
import type { Captured } from "../../contract/capture.ts";
import type { ReadCrop } from "./crops.ts";
import { NOTHING, TOO_MANY_MARKS } from "./problems.ts";

/** What a finished recording leaves. */
export interface Take {
  words: Word[];
  crops: (ReadCrop & { visits: Span[] })[];
  problems: string[];
}

export function forComposer(take: Take, { firstCrop, room }: { firstCrop: number; room: number }): Captured {
  const crops = take.crops.slice(0, room);
  const problems = [...new Set(take.problems.concat(take.crops.length > room ? TOO_MANY_MARKS.cause : []))];
  const numbered = crops.map((crop, index) => ({ ...crop, number: firstCrop + index }));
  // Nothing of a crop that is held back may reach the brief, not even by way of a correction.
  const screenText = crops.flatMap(({ text, heldBecause }) => (heldBecause ? [] : text)).join("\n");
  const text = narrate(correctIdentifiers(take.words, screenText), numbered);
  return { text, crops: numbered, problems: text || problems.length > 0 ? problems : [NOTHING] };
}
