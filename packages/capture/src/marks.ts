import { pointing, REACH_MS } from "./align.ts";
import { contains, distance, grow } from "./boxes.ts";
import { around, type Box, type Mark, type PointerSample, type Span, type Word } from "./model.ts";

const REST_MS = 600;
/** A hand may arrive this long after the last word. */
const LATE_MS = 1000;
/** How far a hand trembles while it rests or clicks. */
const TREMOR = 12;
const SAME_SPOT = 24;
/** An underline has next to no height, yet means the line above it. */
const LINE_HEIGHT = 24;

interface Gesture extends Span {
  /** `idle` is where the pointer lay when the recording began. */
  kind: "idle" | "rest" | "click" | "drag";
  still: number;
  box: Box;
}

function dragBox(path: PointerSample[]): Box {
  const box = around(path);
  const rise = Math.max(0, LINE_HEIGHT - box.height);
  return grow({ ...box, y: box.y - rise, height: box.height + rise }, Math.max(0, LINE_HEIGHT - box.width) / 2, 0);
}

function gesturesIn(samples: PointerSample[], now: number): Gesture[] {
  const gestures: Gesture[] = [];
  for (let from = 0, to = 0; from < samples.length; from = to) {
    const first = samples[from] as PointerSample;
    const continues = (sample?: PointerSample) =>
      sample?.state === first.state &&
      sample.still === first.still &&
      (first.state !== "up" || distance(sample, first) <= TREMOR);
    while (continues(samples[to])) to++;
    const path = samples.slice(from, to);
    const where = { still: first.still, start: first.time, end: samples[to]?.time ?? now };

    if (first.state === "down" && to < samples.length) {
      const dragged = path.some((sample) => distance(sample, first) > TREMOR);
      gestures.push({ ...where, kind: dragged ? "drag" : "click", box: dragged ? dragBox(path) : around([first]) });
    }
    // Where the pointer was left after it pressed one of our own buttons is not pointing.
    if (first.state === "up" && samples[from - 1]?.state !== "away" && where.end - where.start >= REST_MS) {
      const settled = path.findLast(({ time }) => time <= first.time + REST_MS) ?? first;
      gestures.push({ ...where, kind: from === 0 ? "idle" : "rest", box: around([settled]) });
    }
  }
  return gestures;
}

/**
 * What the user has marked so far, in order. A click marks a spot, a drag a region, and a rest marks a spot if the
 * user spoke during it. Coming back to a mark is another visit to it. Samples come only when the pointer changes.
 */
export function marksFrom(samples: PointerSample[], speech: Span[], now: number, words: Word[] = []): Mark[] {
  const marks: Mark[] = [];
  const gestures = gesturesIn(samples, now);
  for (const [index, { kind, still, box, start, end }] of gestures.entries()) {
    const next = gestures[index + 1];
    // The pointer has to lie somewhere, so there it takes a "this" or "here" that no later gesture can claim.
    const latest = Math.min(end, (next?.start ?? Infinity) - REACH_MS);
    if (kind === "idle" && !words.some((word) => pointing(word) === 1 && word.end <= latest)) continue;
    if (kind === "rest") {
      const startsDrag = next?.kind === "drag" && next.start === end && contains(grow(next.box, SAME_SPOT), box);
      if (startsDrag || !speech.some((span) => span.start < end && span.end + LATE_MS > start)) continue;
    }
    const known = marks.findLast(
      (mark) =>
        mark.still === still &&
        kind !== "drag" &&
        (kind === "rest" || mark.kind === "spot") &&
        contains(grow(mark.box, SAME_SPOT), box),
    );
    const lastVisit = known?.visits.at(-1);
    if (lastVisit?.end === start) lastVisit.end = end;
    else if (known) known.visits.push({ start, end });
    else marks.push({ id: start, kind: kind === "drag" ? "region" : "spot", still, box, visits: [{ start, end }] });
  }
  return marks;
}
