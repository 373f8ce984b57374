import fc from "fast-check";
import { expect, test } from "vitest";
import { marksFrom } from "./marks.ts";

const at = (time, x, y, state = "up", still = 0) => ({ time, x, y, state, still });
const talking = [{ start: 0, end: 60_000 }];
const spot = (x, y) => ({ kind: "spot", box: { x, y, width: 0, height: 0 } });

test("a rest while speaking marks a spot, and passing over things does not", () => {
  const samples = [at(0, 0, 0), at(100, 100, 100), at(300, 200, 200), at(400, 203, 198), at(1500, 400, 400)];
  expect(marksFrom(samples, talking, 1600)).toMatchObject([{ ...spot(203, 198), visits: [{ start: 300, end: 1500 }] }]);
});

test("a rest in silence marks nothing", () => {
  expect(marksFrom([at(0, 0, 0), at(2000, 200, 200)], [{ start: 0, end: 900 }], 5000)).toEqual([]);
});

test("a rest just after the last word marks a spot", () => {
  expect(marksFrom([at(0, 0, 0), at(1400, 200, 200)], [{ start: 0, end: 900 }], 5000)).toMatchObject([spot(200, 200)]);
});

test("a pointer that was never moved, or rests on the bar, marks nothing", () => {
  expect(marksFrom([at(0, 50, 50), at(900, 52, 51), at(5000, 600, 700, "away")], talking, 9000)).toEqual([]);
});

test("a pointer that lay on something from the start marks it for a 'this' that no other gesture is near", () => {
  const marks = (text, ...later) =>
    marksFrom([at(0, 50, 50), ...later], talking, 9000, [{ text, start: 900, end: 1000 }]);
  expect(marks(" This")).toMatchObject([spot(50, 50)]);
  expect(marks(" This", at(5000, 300, 300))).toMatchObject([spot(50, 50), spot(300, 300)]);
  expect(marks(" This", at(1500, 300, 300))).toMatchObject([spot(300, 300)]);
  expect(marks(" Rename")).toEqual([]);
});

test("a click marks a spot and a drag marks a region, with no voice", () => {
  const click = [at(0, 50, 50), at(100, 50, 50, "down"), at(200, 50, 50)];
  const drag = [at(300, 400, 300, "down"), at(400, 200, 100, "down"), at(500, 200, 100)];
  expect(marksFrom([...click, ...drag], [], 600)).toMatchObject([
    spot(50, 50),
    { kind: "region", box: { x: 200, y: 100, width: 200, height: 200 } },
  ]);
});

test("drawing around something marks all that the loop encloses, and an underline marks the line above it", () => {
  const loop = [at(0, 100, 50, "down"), at(1, 200, 100, "down"), at(2, 100, 150, "down"), at(3, 20, 90, "down")];
  expect(marksFrom([...loop, at(4, 20, 90)], [], 5)[0].box).toEqual({ x: 20, y: 50, width: 180, height: 100 });
  const underline = [at(0, 100, 50, "down"), at(1, 300, 50, "down"), at(2, 300, 50)];
  expect(marksFrom(underline, [], 5)[0].box).toEqual({ x: 100, y: 26, width: 200, height: 24 });
});

test("pausing before and after a drag adds no spots", () => {
  const samples = [at(0, 0, 0), at(10, 100, 100), at(2000, 100, 100, "down"), at(2500, 300, 200, "down")];
  expect(marksFrom([...samples, at(2600, 300, 200)], talking, 6000)).toMatchObject([
    { kind: "region", visits: [{ start: 2000, end: 6000 }] },
  ]);
});

test("a rest is kept when the pointer jumps straight to a drag elsewhere, as a pen does", () => {
  const samples = [at(0, 0, 0), at(10, 800, 500), at(2000, 100, 100, "down"), at(2500, 300, 200, "down")];
  expect(marksFrom([...samples, at(2600, 300, 200)], talking, 6000)).toMatchObject([
    spot(800, 500),
    { kind: "region" },
  ]);
});

test("coming back to a spot visits it again, but the same place on another display is another mark", () => {
  const samples = [at(0, 0, 0), at(10, 100, 100), at(1000, 500, 100), at(2000, 105, 95), at(3000, 100, 100, "up", 1)];
  const marks = marksFrom(samples, talking, 4000);
  expect(marks.map(({ still, visits }) => [still, visits.length])).toEqual([
    [0, 2],
    [0, 1],
    [1, 1],
  ]);
});

test("a mark never moves once it has appeared, so its crop can be read while the user talks on", () => {
  const step = fc.tuple(fc.integer({ min: 1, max: 900 }), fc.nat(60), fc.constantFrom("up", "up", "down", "away"));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), fc.nat(30), (steps, cut) => {
      let time = 0;
      const samples = steps.map(([wait, x, state]) => {
        time += wait;
        return at(time, x, 0, state);
      });
      const final = marksFrom(samples, talking, time + 1000);
      for (const early of marksFrom(samples.slice(0, cut), talking, (samples[cut]?.time ?? time + 1) - 1)) {
        expect(final.find(({ id }) => id === early.id)?.box ?? early.box).toEqual(early.box);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
