// A store as the first release writes it, with a record of every kind. It must open whole for ever: never edit it.
import { join } from "node:path";
import { testStore } from "@debrief/testing/store";
import { expect, test } from "vitest";
import { getTask, listProjects, listRules, listTasks, storeProblems } from "../index.ts";

const [SHOP, LINKED] = ["storefront-0123456789ab", "old-0123456789ac"];
const id = (kind: string, last: string) => `${kind}-270102-00000000${last}`;
const [FIRST, SECOND, TASK, MERGED] = [id("b", "1"), id("b", "2"), id("t", "1"), id("t", "3")];
const [REPORT, UNCONFIRMED] = [id("r", "1"), id("r", "2")];

const brief = { kind: "brief", source: "user", branch: "fix/cart", attachments: [] };
const evidence = { branch: "fix/cart", commits: [], files: [] };
const report = { kind: "report", confirmed: true, followUp: false, closes: [], did: [], files: [], evidence };
const records: [name: string, fields?: object, text?: string][] = [
  [`${SHOP}.${id("e", "1")}.json`, { kind: "project", name: "storefront", aliases: ["remote:example.com/shop"] }],
  [`${SHOP}.${id("e", "2")}.json`, { kind: "rename", name: "Shop" }],
  [`${SHOP}.${id("e", "3")}.json`, { kind: "rule", text: "Use pnpm" }],
  [`${LINKED}.${id("e", "4")}.json`, { kind: "link", into: SHOP }],
  [
    `${FIRST}.md`,
    { ...brief, task: TASK, attachments: [{ name: "1.png", text: "Total" }] },
    "Merge carts\n\n---\nSoon",
  ],
  [`${FIRST}.${id("e", "5")}.json`, { kind: "delivery", agent: "claude", session: "one", branch: "fix/cart" }],
  [
    `${FIRST}.${REPORT}.json`,
    {
      ...report,
      status: "partial",
      summary: "Carts merge.",
      did: ["Merged"],
      files: ["cart.ts"],
      decided: [
        { id: "d1", text: "Lower" },
        { id: "d2", text: "" },
      ],
      open: [{ id: "o1", text: "Coupons" }],
      evidence: {
        ...evidence,
        commits: [{ hash: "abc", subject: "Merge" }],
        files: [{ path: "cart.ts", verdict: "changed" }],
      },
    },
  ],
  [`${FIRST}.${REPORT}-d2.deleted`],
  [
    `${FIRST}.${id("e", "6")}.json`,
    { kind: "checks", report: REPORT, results: [{ name: "test", passed: true, output: "" }] },
  ],
  [`${FIRST}.${id("e", "7")}.json`, { kind: "reword", line: `${REPORT}-d1`, text: "Higher" }],
  [`${FIRST}.${id("e", "8")}.json`, { kind: "tick", line: `${REPORT}-o1`, closed: true }],
  [`${SECOND}.md`, { ...brief, task: id("t", "2") }, "Coupons"],
  [`${SECOND}.${id("e", "9")}.json`, { kind: "move", task: MERGED }],
  [`${MERGED}.${id("e", "a")}.json`, { kind: "merge", into: TASK }],
  [
    `${SECOND}.${UNCONFIRMED}.json`,
    { ...report, status: "partial", confirmed: false, summary: "Both work.", decided: [], open: [] },
  ],
  [`${SECOND}.${id("e", "b")}.json`, { kind: "accept", report: UNCONFIRMED }],
  [`${TASK}.${id("e", "c")}.json`, { kind: "line", section: "open", text: "Ask legal" }],
  [`${TASK}.${id("e", "d")}.json`, { kind: "rename", name: "Guest carts" }],
  [`${TASK}.${id("e", "e")}.json`, { kind: "finish", done: true }],
  [`${id("b", "4")}.deleted`],
];

test("format 1 opens whole", () => {
  const { machine, home, memory } = testStore();
  for (const [order, [name, fields, text]] of records.entries()) {
    const [owner] = name.split(".");
    const json = fields ? JSON.stringify({ format: 1, at: "2027-01-02T10:00:00.000Z", order, ...fields }, null, 2) : "";
    const path = join(home, "memory", owner === LINKED ? LINKED : SHOP, "records", owner.at(-1), name);
    machine.write(path, text ? `---\n${json}\n---\n${text}\n` : json);
  }
  expect(storeProblems(memory)).toEqual([]);
  expect(listProjects(memory)).toMatchObject([{ id: SHOP, name: "Shop", members: [LINKED, SHOP] }]);
  expect(listRules(memory, SHOP)).toMatchObject([{ text: "Use pnpm" }]);
  expect(listTasks(memory)).toMatchObject([{ id: TASK, title: "Guest carts", state: "done", branch: "fix/cart" }]);
  expect(getTask(memory, TASK)).toMatchObject({
    note: {
      stands: { text: "Both work." },
      decided: [{ text: "Higher" }],
      open: [{ text: "Ask legal" }, { text: "Coupons", closed: true }],
    },
    briefs: [
      {
        text: "Merge carts\n\n---\nSoon",
        attachments: [{ name: "1.png", text: "Total" }],
        deliveries: [{ agent: "claude", session: "one" }],
        reports: [
          { did: ["Merged"], checks: [{ passed: true }], evidence: { commits: [{}], files: [{ verdict: "changed" }] } },
        ],
      },
      { id: SECOND, reports: [{ confirmed: true }] },
    ],
  });
});
