import { sampleKit } from "@debrief/testing";
import fc from "fast-check";
import { stripComments } from "jsonc-parser";
import { expect, test } from "vitest";
import { ConfigRefusal } from "../refusal.ts";
import { hooksPart } from "./hooks-part.ts";
import { jsonFile } from "./json-file.ts";
import { serverPart } from "./server-part.ts";
import { rulesPart } from "./shared-parts.ts";

const fileFor = (kit) =>
  jsonFile(
    "settings.json",
    [hooksPart(kit), rulesPart(["permissions", "allow"], kit.allowRules), serverPart(kit, ["mcpServers"])],
    {
      comments: true,
    },
  );

const optional = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const few = (item) => fc.array(item, { maxLength: 3 });
const words = fc.oneof(fc.string({ unit: "grapheme", maxLength: 6 }), fc.constantFrom('"}', "// no", "/*", "\\", "],"));
const groups = few(fc.record({ hooks: few(fc.record({ type: fc.constant("command"), command: words })) }));
const settings = optional({
  before: fc.jsonValue({ maxDepth: 2 }),
  hooks: optional({ Stop: groups, UserPromptSubmit: groups, PreToolUse: groups }),
  permissions: optional({ allow: few(fc.oneof(words, fc.constantFrom(...sampleKit().allowRules))), deny: few(words) }),
  mcpServers: optional({ other: fc.record({ command: words }) }),
  after: words,
});
const GAPS = ["", "", " ", "\n", "\n  ", "\r\n\t", " \n\n ", " // note\n", " /* note */ ", "/* a\n b */"];

/** The value as text, with a gap of the generator's choosing between any two tokens. */
const anyLayout = fc
  .tuple(settings, fc.infiniteStream(fc.constantFrom(...GAPS)))
  .map(([value, gaps]) =>
    JSON.stringify(value).replace(/"(?:[^"\\]|\\.)*"|[^"{}[\],:]+|./g, (token) => token + gaps.next().value),
  );
const usualLayout = fc
  .tuple(
    settings,
    fc.constantFrom(0, 2, 4, "\t"),
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", "\uFEFF"),
    fc.boolean(),
  )
  .map(
    ([value, indent, newline, mark, ends]) =>
      mark + (JSON.stringify(value, null, indent) + (ends ? "\n" : "")).replaceAll("\n", newline),
  );
const texts = fc.oneof(anyLayout, usualLayout);
const kits = fc
  .tuple(fc.constantFrom("/a", "/b c"), fc.subarray(["Stop", "UserPromptSubmit", "PreToolUse", "SessionStart"]))
  .map(([folder, events]) => sampleKit(folder, events));
const parse = (text) => JSON.parse(stripComments(text.replace("\uFEFF", "")));
const RUNS = { seed: 3, numRuns: 1500 };

test("after any run of connects, disconnect gives back the same bytes", () => {
  fc.assert(
    fc.property(texts, fc.array(kits, { minLength: 1, maxLength: 3 }), (original, run) => {
      let edit = { text: original, receipt: undefined };
      for (const kit of run) {
        edit = fileFor(kit).edit(edit.text, edit.receipt, true);
        expect(fileFor(kit).edit(edit.text, edit.receipt, true)).toMatchObject({ text: edit.text, findings: [] });
      }
      expect(fileFor(run[0]).edit(edit.text, edit.receipt, false).text).toBe(original);
    }),
    RUNS,
  );
});

test("connect keeps all of the user's values in their order, and disconnect does after the agent has reformatted", () => {
  fc.assert(
    fc.property(texts, kits, (original, kit) => {
      const before = parse(original);
      const { text, receipt } = fileFor(kit).edit(original, undefined, true);
      const after = parse(text);
      for (const { event, handler } of kit.hooks) {
        expect(after.hooks[event]).toEqual([...(before.hooks?.[event] ?? []), { hooks: [handler] }]);
      }
      const rewritten = JSON.stringify({ ...after, effort: "high" }, null, 2);
      expect(parse(fileFor(kit).edit(rewritten, receipt, false).text)).toEqual({ ...before, effort: "high" });
    }),
    RUNS,
  );
});

test("a damaged file is edited correctly or refused, and nothing else", () => {
  fc.assert(
    fc.property(texts, fc.nat(), fc.nat(4), fc.constantFrom("", ",", "[", '"', "/", "\0"), (text, at, length, junk) => {
      const damaged = text.slice(0, at % text.length) + junk + text.slice((at % text.length) + length);
      let edit: { text: string };
      try {
        edit = fileFor(sampleKit()).edit(damaged, undefined, true);
      } catch (error) {
        expect(error).toBeInstanceOf(ConfigRefusal);
        expect(error.summary).toMatch(/, line \d+: /);
        return;
      }
      expect(parse(edit.text).mcpServers.debrief.args).toEqual(["debrief-server.cjs"]);
    }),
    RUNS,
  );
});

test("setting aside the bulk of a large file changes neither the edit nor the line of a refusal", () => {
  const bulk = Object.fromEntries(
    Array.from({ length: 300 }, (_, at) => [`/code/${at}`, { history: ['"}] \\', "x".repeat(20)] }]),
  );
  const paths = fc.constantFrom(
    ["mcpServers"],
    ["projects", "/code/7", "mcpServers"],
    ["projects", "/new", "mcpServers"],
    ["after", "mcpServers"],
  );
  fc.assert(
    fc.property(settings, fc.boolean(), fc.constantFrom(0, 2, "\t"), paths, (value, first, indent, only) => {
      const original = JSON.stringify(
        first ? { projects: bulk, ...value } : { ...value, projects: bulk },
        null,
        indent,
      );
      const [folded, whole] = [{ only }, {}].map((dialect) => {
        const { edit } = jsonFile(".claude.json", [serverPart(sampleKit(), only)], dialect);
        try {
          const { text, receipt } = edit(original, undefined, true);
          return { text, undone: edit(text, receipt, false).text === original };
        } catch (error) {
          return { refusal: error.summary ?? error };
        }
      });
      expect(folded).toEqual(whole);
      expect(folded.undone ?? /line \d+/.test(folded.refusal)).toBe(true);
    }),
    { seed: 3, numRuns: 100 },
  );
});

test("a large file, which is parsed in pieces, is refused exactly when it would be as a whole", () => {
  const long = (at) => `${at} "}] \\`.padEnd(60_000 * (at % 3), "x");
  const list = Array.from({ length: 5 }, (_, at) => ({ display: long(at), n: at }));
  const text = JSON.stringify({ a: 1, projects: { one: { history: list }, two: list }, b: long(2), c: [] }, null, 1);
  const spots = [...text.matchAll(/[^x]|(?<!x)x|$/g)].map(({ index }) => index);
  const junk = fc.constantFrom("", ",", ":", "-", "1", ".5", "[", "]", "{", "}", '"', "/**/", "\u00a0", "\0");
  fc.assert(
    fc.property(fc.constantFrom(...spots), fc.nat(1), junk, (at, length, inserted) => {
      const damaged = text.slice(0, at) + inserted + text.slice(at + length);
      const [pieces, whole] = [{ only: ["mcpServers"] }, {}].map((dialect) => {
        try {
          return jsonFile("a.json", [serverPart(sampleKit(), ["mcpServers"])], dialect).edit(damaged, {}, true).text;
        } catch (error) {
          return error.summary;
        }
      });
      expect(pieces === whole, `${pieces?.slice(0, 200)}`).toBe(true);
    }),
    { seed: 3, numRuns: 500 },
  );
});
