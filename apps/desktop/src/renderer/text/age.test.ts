import { expect, test } from "vitest";
import { age } from "./age.ts";

const now = new Date(2027, 2, 10, 15, 0);

test.each([
  [new Date(2027, 2, 10, 15, 5), "now", "Just now"],
  [new Date(2027, 2, 10, 14, 56), "4 min", "4 min ago"],
  [new Date(2027, 2, 10, 0, 30), "14 h", "14 h ago"],
  [new Date(2027, 2, 9, 23, 0), "Tue", "Yesterday"],
  [new Date(2027, 2, 4, 9, 0), "Thu", "Thursday"],
  [new Date(2027, 2, 3, 9, 0), "Mar 3", "Mar 3"],
  [new Date(2026, 11, 31), "Dec 31, 2026", "Dec 31, 2026"],
])("%s reads as %s, or at length as %s", (date, short, long) => {
  expect([age(date.toISOString(), now), age(date.toISOString(), now, true)]).toEqual([short, long]);
});
