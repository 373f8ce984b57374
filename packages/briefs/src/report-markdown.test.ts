import fc from "fast-check";
import { expect, test } from "vitest";
import { isEmptyReport, normalizeReport, parseReport } from "./report-markdown.ts";

const clean = {
  status: "partial",
  summary: "Guest carts now merge.",
  did: ["Merged lines.", "Added a test."],
  decided: ["Keep the higher quantity."],
  open: [],
  files: ["src/cart/merge.ts"],
  closes: ["l-1"],
};

const headings = [
  "## X",
  "### x",
  "# X:",
  "##X",
  "**X:**",
  "**X**:",
  "**X**",
  "__X__",
  "X:",
  "X\n---",
  "## ✅ **X**",
  "## 2. X",
  "## X (2)",
];
const statuses = [
  "Status: partial",
  "**Status:** Partial",
  "## Status\n\n`partial`",
  "- **Status**: partial.",
  "status:partial",
  "Status — partial",
];

test("every way of writing a report gives the same report", () => {
  const pick = (...choices: string[]) => fc.constantFrom(...choices);
  const style = fc.tuple(
    pick(...headings),
    pick(...statuses),
    pick("- ", "* ", "1. ", "2) ", "  - ", "• ", ""),
    pick("\n", "\r\n", "\x1b[0m\n\x1b[1;32m"),
    pick("\n", "\n\n"),
    pick("None", "none.", "_None_", "N/A", "(nothing)", "Nothing left."),
    pick("", "\uFEFF", "# Report\n\n"),
  );
  fc.assert(
    fc.property(style, ([heading, status, bullet, newline, gap, none, start]) => {
      const lists = {
        Did: clean.did,
        Decided: clean.decided,
        Open: [none],
        Files: ["`src/cart/merge.ts`"],
        Closes: ["l-1"],
      };
      const sections = Object.entries(lists).map(
        ([name, items]) =>
          heading.replace("X", name).replace("x", name.toLowerCase()) +
          gap +
          items.map((item) => bullet + item).join("\n"),
      );
      const text = start + [status, clean.summary, ...sections].join(gap);
      expect(parseReport(text.replaceAll("\n", newline))).toEqual(clean);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ["## Did\n- a", { status: "done" }],
  ["## Did\n- a\n## Open\n- b", { status: "partial" }],
  ["Only words.", { status: "partial", summary: "Only words." }],
  ["Status: not worked", { status: "not_worked" }],
  ["Status: blocked on the API key", { status: "blocked", summary: "blocked on the API key" }],
  ["Status: unsure\nDid: a", { status: "done", summary: "Status: unsure", did: ["a"] }],
  ["Status: blocked\nStatus: done", { status: "blocked", summary: "Status: done" }],
  [
    "Did: a\nOpen: none\nFiles: a.ts, `b.ts`\n\nBye.",
    { did: ["a"], open: [], files: ["a.ts", "b.ts"], summary: "Bye." },
  ],
  ["## Open\n- None of the coupons work", { open: ["None of the coupons work"] }],
  ["## Open\n- a\n## Notes\n- b", { open: ["a"], summary: "## Notes\n- b" }],
  ["## Open\n- a\n\nNotes:\n- b", { open: ["a"], summary: "Notes:\n- b" }],
  ["## Open\n- a\n\nThanks!", { open: ["a"], summary: "Thanks!" }],
  ["## Did\n### Server\n- a\n### Client\n- b", { did: ["Server: a", "Client: b"], summary: "" }],
  [
    "## Did\n- a\n  wrapped\n  - Open: nested\n- Status: done",
    { did: ["a\n  wrapped\n  - Open: nested", "Status: done"] },
  ],
  ["## Open\n- [x] a\n- [ ] b", { did: ["a"], open: ["b"] }],
  ["## Files\n- `a b.ts` (new)\n- c.ts: why", { files: ["a b.ts", "c.ts"], summary: "- `a b.ts` (new)\n- c.ts: why" }],
  ["## Files\n- app/[id]/page.tsx\n- __init__.py", { files: ["app/[id]/page.tsx", "__init__.py"], summary: "" }],
  [
    "```\nStatus: done\n\n\n## Open\n- a\n```",
    { status: "partial", open: [], summary: "```\nStatus: done\n\n\n## Open\n- a\n```" },
  ],
  [
    "---\nstatus: done\nopen: a\n---\nStatus: blocked",
    { status: "blocked", open: [], summary: "---\nstatus: done\nopen: a\n---" },
  ],
  ["---\nstatus: blocked\n---\nDid: a", { status: "blocked" }],
  ["## Open\n- No decisions yet: pick a queue", { open: ["No decisions yet: pick a queue"] }],
  ["Status: success", { status: "done" }],
  ["Did\n- a\n\nOpen\n- b", { did: ["a"], open: ["b"], summary: "" }],
  ["- Did: a\n- Open: b\n- Files: a.ts", { did: ["a"], open: ["b"], files: ["a.ts"], summary: "" }],
  ["- **Did:**\n  - a\n- **Open:**\n  - b\n  - c", { status: "partial", did: ["a"], open: ["b", "c"] }],
  ["    Status: done\n\n    ## Did\n    - a\n    ## Open\n    - b\n", { did: ["a"], open: ["b"], summary: "" }],
  ["```markdown\nStatus: blocked\n## Open\n- b\n```", { status: "blocked", open: ["b"], summary: "" }],
  [
    "## Did\n- a\n## Open Questions / Follow-ups\n- b\n## Key decisions\n- c\n## Files Created/Modified\n- a.ts\n## TODO\n- d",
    { status: "partial", open: ["b", "d"], decided: ["c"], files: ["a.ts"], summary: "" },
  ],
  [
    "## Did\n- a\n## Open\n- None — all tests pass.",
    { status: "done", open: [], summary: "Open: None — all tests pass." },
  ],
  ["## Open\n- No open items remain.\n- Nothing outstanding; ready to merge.", { open: [] }],
  [
    "## Open\n- None, except coupons\n- None — but CI is red",
    { open: ["None, except coupons", "None — but CI is red"] },
  ],
  ["## Open\nNone.\n\nAsk if you need more.", { open: [], summary: "Ask if you need more." }],
  ["## Files\n- M a.ts\n- Modified: b.ts, c.ts\n- Created `d.ts`", { files: ["a.ts", "b.ts", "c.ts", "d.ts"] }],
  ["## Files\n```\na.ts\nb/c.ts\n```", { files: ["a.ts", "b/c.ts"], summary: "" }],
  [
    "## Files\n| File | Change |\n|---|---|\n| `a.ts` | added |",
    { files: ["a.ts"], summary: "| File | Change |\n|---|---|\n| `a.ts` | added |" },
  ],
])("%j is read as %j", (text, expected) => {
  expect(parseReport(text)).toMatchObject(expected);
});

test("bare headings are empty, and an explicit not_worked is not", () => {
  for (const text of ["", " \n", "Status: done", "# My report\n## Did\n-\n## Open\n- None\n---"]) {
    expect(isEmptyReport(parseReport(text)), text).toBe(true);
  }
  for (const text of ["Status: not_worked", "Fixed.", "Closes: l-1"])
    expect(isEmptyReport(parseReport(text))).toBe(false);
});

test("a report from the tool is tidied the same way", () => {
  expect(normalizeReport({ did: [" a ", "a", ""], open: ["None."] })).toMatchObject({
    status: "done",
    did: ["a"],
    open: [],
  });
});

const starts = [
  "",
  "- ",
  "  - ",
  "1. ",
  "## ",
  "### ",
  "Did: ",
  "Files: ",
  "Status: ",
  "Status: done ",
  "> ",
  "- [x] ",
  "```",
];
const bare = ["", "## Did", "**Open:**", "Files:", "## Closes", "## Status", "done", "```", "---", "- None"];

test("no word is lost, whatever the layout", () => {
  const line = fc.oneof(
    fc.constantFrom(...bare),
    fc
      .tuple(fc.constantFrom(...starts), fc.constantFrom("@", "@:", "**@**", "`@` @", "@, @", "[@](@)"))
      .map((parts) => parts.join("")),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 14, size: "max" }), (lines) => {
      let count = 0;
      const report = JSON.stringify(parseReport(lines.join("\n").replaceAll("@", () => `w${count++}w`)));
      for (let word = 0; word < count; word++) expect(report).toContain(`w${word}w`);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test("a megabyte of any repeated fragment loses no word that follows it", () => {
  for (const piece of [" ", "*", "`", "[", "a", "a, ", "\n", "- a\n", "  a\n", "## Did\n", "Status:\n", "#", "-"]) {
    for (const start of ["## Files\n- a", "## Did\n- a\n", "Status: done"]) {
      const report = parseReport(`${start}${piece.repeat(2 ** 20 / piece.length)}zebra`);
      expect(JSON.stringify(report).includes("zebra"), piece).toBe(true);
    }
  }
});
