// Shared by the benchmarks. Every figure is a ratio to a baseline that is measured in the same run.
import { spawnSync } from "node:child_process";
import type { Machine } from "@debrief/testing";

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Median milliseconds of each case. They take turns, so that a busy moment falls on all alike. */
export async function measure<Name extends string>(cases: Record<Name, (round: number) => unknown>, rounds = 15) {
  const times = Object.entries(cases).map(([name, run]) => ({ name, run, taken: [] }));
  // The first round warms caches and is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const { run, taken } of times) {
      const start = performance.now();
      await run(round);
      if (round > 0) taken.push(performance.now() - start);
    }
  }
  return Object.fromEntries(times.map(({ name, taken }) => [name, median(taken)])) as Record<Name, number>;
}

export const bareNode = (machine: Machine) => () => spawnSync(process.execPath, ["-e", ""], { env: machine.env });

/** Prints one figure, and whether it meets its target: `{ most }` or `{ least }`. */
export function figure(label: string, value: number, unit: string, target: { most?: number; least?: number } = {}) {
  const { most, least } = target;
  const goal = most === undefined ? (least === undefined ? "" : `at least ${least}`) : `at most ${most}`;
  const met = value <= (most ?? value) && value >= (least ?? value);
  console.log(
    `${label.padEnd(58)} ${value.toFixed(2).padStart(9)} ${unit.padEnd(14)} ${goal && `${goal}: ${met ? "met" : "MISSED"}`}`,
  );
}
