import fc from "fast-check";
import { expect, test } from "vitest";
import { narrate } from "./align.ts";
import { withoutCrop } from "./model.ts";

/** A word every 400 ms. */
const say = (text) => text.split(" ").map((word, at) => ({ text: ` ${word}`, start: at * 400, end: at * 400 + 350 }));
const crops = (...spans) => spans.map(([start, end], at) => ({ number: at + 1, visits: [{ start, end }] }));

test.each([
  ["before", [0, 700]],
  ["during", [1400, 2200]],
  ["after", [2600, 3400]],
])("pointing that comes %s the word is tied to it", (_, span) => {
  expect(narrate(say("Can you please make this a bit wider?"), crops(span))).toBe(
    "Can you please make this [crop 1] a bit wider?",
  );
});

test.each([-900, 0, 900])("two words keep their own crops when the hand is %i ms off", (lag) => {
  const spans = [400, 1600].map((start) => [start + lag, start + lag + 700]);
  expect(narrate(say("Move this over to here."), crops(...spans))).toBe("Move this [crop 1] over to here [crop 2].");
});

test("a conjunction does not take the crop from the word that points", () => {
  expect(narrate(say("I think that this is wrong"), crops([700, 2000]))).toBe("I think that this [crop 1] is wrong");
});

test("a pointing word far from any gesture gets no crop, and the crop goes with the clause being spoken", () => {
  const words = say("This release is nearly done but for one small thing. The total is wrong, sadly");
  expect(narrate(words, crops([4100, 6000]))).toBe(
    "This release is nearly done but for one small thing. The total is wrong [crop 1], sadly",
  );
});

test("a crop that is pointed at twice is named twice", () => {
  const [first, second] = crops([0, 700], [1200, 1900]);
  first.visits.push({ start: 2400, end: 3100 });
  expect(narrate(say("This differs from this so fix this"), [first, second])).toBe(
    "This [crop 1] differs from this [crop 2] so fix this [crop 1]",
  );
});

test("marks without words, and words without marks, both make a text", () => {
  expect(narrate([], crops([0, 1], [2, 3]))).toBe("[crop 1] [crop 2]");
  expect(narrate(say("Fix this."), [])).toBe("Fix this.");
});

test("every crop is named once, and taking the crops out leaves exactly what was said", () => {
  const sentence = fc.array(fc.constantFrom("this", "here.", "that", "cart", "$&,"), { minLength: 1 });
  fc.assert(
    fc.property(sentence, fc.array(fc.nat(8000), { maxLength: 12 }), (words, starts) => {
      const marked = crops(...starts.map((start) => [start, start + 600]));
      const text = narrate(say(words.join(" ")), marked);
      expect(text.match(/\[crop \d+\]/g) ?? []).toHaveLength(marked.length);
      expect(marked.reduce((rest, { number }) => withoutCrop(rest, number), text)).toBe(words.join(" "));
    }),
    { seed: 1 },
  );
});
