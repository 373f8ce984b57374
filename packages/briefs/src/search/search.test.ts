import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createMachine, type Machine } from "@debrief/testing";
import { filesHolding } from "@debrief/testing/store";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import * as store from "../index.ts";
import { findCandidates, scopeOf } from "./candidates.ts";
import { parseQuery } from "./query.ts";
import { Vocabulary } from "./vocabulary.ts";

let machine: Machine;
let memory: store.Memory;
let folder: string;
beforeEach(() => {
  machine = createMachine();
  folder = machine.repository();
  memory = store.openMemory({ home: machine.support });
});
afterEach(() => {
  memory.close();
  machine.dispose();
});

function file(text, report?, more = {}) {
  const filed = store.fileBrief(memory, { text, folder, ...more });
  if (report) store.saveReport(memory.home, filed.id, report);
  return filed;
}
const search = (query, options?) => store.searchBriefs(memory, query, options);
const found = (query, options?) => search(query, options).map(({ brief }) => brief);
const suggested = (text, options?) => store.suggestTasks(memory, text, options).map(({ id }) => id);

describe("search", () => {
  test.each([
    ["カートの合計を修正", "合計"],
    ["カートの合計を修正", "カート"],
    ["修复购物车的锁", "锁"],
    ["장바구니를 수정했다", "장바구니"],
    ["APIのカートを修正", "api"],
    ["Renamed mergeGuestCart", "guest cart"],
    ["Renamed mergeGuestCart", "merge_guest_cart"],
    ["Renamed parseHTTPResponse", "http"],
    ["Moved to GitHub", "github"],
    ["Die Überweisung läuft", "uberweisung"],
    ["Die U\u0308berweisung läuft", "Überweisung"],
    ["Die Straße", "STRASSE"],
    ["Исправлена корзина", "КОРЗИНА"],
    ["ＡＢＣ full width", "abc"],
    ["Changed src/cart/merge.ts", "merge.ts"],
    ["Ported it to C++", "C++"],
    ["Ported it to C#", "c#"],
    ["Closes SHOP-142", "shop-142"],
    ["Upgraded to 2.10.1", "2.10.1"],
    ["Retrying the migrations", "migration retry"],
    ["Retrying the migrations", "migr"],
    ["Retrying the migrations", "migrati"],
    ["Retrying the migrations", "migartion"],
    ["To be or not to be", "to be"],
  ])("a report that says %s is found by %s", (summary, query) => {
    file("Other work", { summary: "Rewrote a C parser, version 2.1.10" });
    const { id } = file("Work", { summary });
    expect(search(query)[0]).toMatchObject({ brief: id, snippet: expect.stringContaining(summary) });
  });

  test("a query is text, whatever it holds", () => {
    const { id } = file("Stores near the user");
    for (const query of ['"near', "near*", "-near", "NEAR(", "head:near", "near AND", "^near", "near\0"]) {
      expect(found(query)).toEqual([id]);
    }
    for (const query of ["", '"', "*", "-", "()"]) expect(found(query)).toEqual([]);
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (query) => void search(query)),
      { seed: 1, numRuns: 200 },
    );
  });

  test("while a query is typed, its last word also matches longer ones, after itself", () => {
    const [whole, longer] = [file("Park the car"), file("Empty the cart")];
    expect(found("car")).toEqual([whole.id]);
    expect(found("car", { typing: true })).toEqual([whole.id, longer.id]);
    expect(found("car ", { typing: true })).toEqual([whole.id]);
  });

  test("any text can be indexed and taken out again", () => {
    const texts = fc.sample(fc.string({ unit: "binary", maxLength: 200, size: "max" }), { seed: 2, numRuns: 30 });
    const briefs = texts.map((text) => file(`odd ${text}`));
    expect(found("odd", { limit: 100 })).toHaveLength(30);
    for (const { id } of briefs) store.deleteBrief(memory, id);
    expect(memory.read((catalog) => catalog.all("SELECT * FROM vocabulary"))).toEqual([]);
    expect(memory.read((catalog) => catalog.all("SELECT rowid FROM search WHERE search MATCH 'odd'"))).toEqual([]);
  });

  test("screenshots' text and the user's edits are found", () => {
    const attachments = [{ name: "shot.png", bytes: new Uint8Array([0]), text: "Payment declined" }];
    const { id, task } = file("Look at this", { decided: ["Use polling"] }, { attachments });
    store.editLine(memory, task, store.getTask(memory, task).note.decided[0].id, "Use websockets");
    store.addLine(memory, task, "open", "Ask legal");
    store.renameTask(memory, task, "Checkout overhaul");
    for (const query of ["declined", "websockets", "legal", "overhaul"]) expect(found(query)).toEqual([id]);
    expect(found("polling")).toEqual([]);
  });

  test("words that stand together in a long text beat the same words scattered, and give the snippet", () => {
    const filler = "Nothing of note happened in this part. ".repeat(20);
    const together = file(`Notes\n${filler}${filler}The coupon expiry uses the server timezone. ${filler}`);
    file(`Notes\ncoupon ${filler} expiry ${filler} timezone ${filler}`);
    expect(search("timezone coupon expiry")[0]).toMatchObject({
      brief: together.id,
      snippet: expect.stringMatching(/^The coupon expiry uses the server timezone/),
    });
  });

  test("a brief near the size limit is found by any of its words, wherever they stand, and is read only in part", () => {
    const filler = (lines) => "Nothing of note happened to the coupon in this part.\n".repeat(lines);
    const text = `Notes\n${filler(9000)}Alpha came early.\n${filler(9000)}The coupon expiry uses the server timezone.`;
    const together = file(text);
    file(`Notes\n${filler(6000)}expiry\n${filler(6000)}timezone\n${filler(6000)}`);
    expect(search("timezone coupon expiry")[0]).toMatchObject({
      brief: together.id,
      snippet: expect.stringContaining("The coupon expiry uses the server timezone."),
    });
    expect(search("alpha")).toMatchObject([{ brief: together.id, snippet: expect.stringMatching(/^Alpha came/) }]);
    expect(suggested("The server timezone is wrong for coupon expiry")[0]).toBe(together.task);

    const read = memory.read((catalog) =>
      findCandidates(catalog, parseQuery(new Vocabulary(catalog), "coupon alpha"), scopeOf(memory), 10).map(
        ({ text }) => text(),
      ),
    );
    expect(read.map(({ length }) => length < 12_000)).toEqual([true, true]);
    store.deleteBrief(memory, together.id);
    expect(found("alpha")).toEqual([]);
    expect(filesHolding(machine.support, "lpha")).toEqual([]);
  });

  test("a frugal process leaves a few large briefs to another, as it does many small ones", () => {
    for (let count = 0; count < 4; count++) store.fileBrief(memory, { text: "cart ".repeat(200_000), folder });
    rmSync(join(machine.support, "index"), { recursive: true });
    const hurried = store.openMemory({ home: machine.support, hurried: true, frugal: true });
    expect(() => store.searchBriefs(hurried, "cart")).toThrow(store.IndexBehind);
    memory.refresh();
    expect(store.searchBriefs(hurried, "cart")).toHaveLength(4);
    hurried.close();
  });

  test("words are found together, also where a long text is cut into parts between or inside them", () => {
    const texts = Array.from(
      { length: 30 },
      (_, shift) => `${"so ".repeat(1990)}${"-".repeat(shift)} coupon expiry zone`,
    );
    for (const text of texts) file(text);
    const hits = search("coupon expiry zone", { limit: 50 });
    expect(hits.filter(({ snippet }) => snippet.endsWith("coupon expiry zone"))).toHaveLength(30);
  });

  test("a snippet has the whole line and says that it was overturned, wherever the line and the word stand", () => {
    const line = "Duplicates in a guest cart always keep the higher quantity and never add up";
    for (const lines of [0, ...Array.from({ length: 12 }, (_, shift) => 1180 + shift * 2)]) {
      const { task } = file(`Notes\n${"so a\n".repeat(lines)}`, { decided: [line] });
      store.setLineClosed(memory, task, store.getTask(memory, task).note.decided[0].id, true);
    }
    for (const word of ["duplicates", "quantity"]) {
      const snippets = search(word, { limit: 50 }).map(({ snippet }) => snippet);
      expect(snippets).toEqual(Array(13).fill(expect.stringMatching(/\(since overturned\) .*never add up$/)));
    }
  });

  test("only the given projects are searched", () => {
    const here = file("Fix the cart");
    const there = file("Fix the cart", undefined, { folder: machine.repository("billing") });
    const projects = [here, there].map(({ id }) => store.getBrief(memory, id).project);
    expect(found("cart", { project: projects[0] })).toEqual([here.id]);
    expect(found("cart", { project: projects })).toHaveLength(2);
    expect(found("cart", { project: [] })).toEqual([]);
  });

  test("a report that was written by hand is found by the next search, also after the index is lost", () => {
    const { id, outcomePath } = file("Fix the cart");
    expect(found("rounding")).toEqual([]);
    machine.write(outcomePath, "Fixed the rounding.");
    expect(found("rounding")).toEqual([id]);
    rmSync(join(machine.support, "index"), { recursive: true });
    expect(found("rounding")).toEqual([id]);
  });

  test("a forgotten line leaves search and every byte of the support folder", () => {
    const { id, task } = file("Fix the cart", { summary: "Done", decided: ["Ask xylophonq first", "Keep totals"] });
    expect(found("xylophonq")).toEqual([id]);
    store.forgetLine(memory, task, store.getTask(memory, task).note.decided[0].id);
    expect(found("xylophonq")).toEqual([]);
    expect(found("totals")).toEqual([id]);
    expect(filesHolding(machine.support, "ylophonq")).toEqual([]);
  });

  // At this size SQLite's own zeroing leaves some of the words behind.
  test("deleted words leave no copy behind in an index that has grown", () => {
    const words = fc.sample(fc.noBias(fc.stringMatching(/^[qxzjkvw]{12}$/)), { seed: 5, numRuns: 20_000 });
    const { task } = file("Old work");
    for (let start = 0; start < words.length; start += 200) {
      file(words.slice(start, start + 200).join(" "), undefined, start < 10_000 ? { task } : {});
    }
    store.deleteTask(memory, task);
    const index = ["", "-wal"].map((ending) => readFileSync(join(machine.support, `index/catalog.db${ending}`))).join();
    const left = new Set(index.match(/[qxzjkvw]{12}/g));
    expect(words.slice(0, 10_001).filter((word) => left.has(word))).toEqual([words[10_000]]);
  });
});

describe("same work?", () => {
  test("it suggests at most five tasks, each once, and none for unrelated text", () => {
    const { task } = file("Merge guest carts at sign-in");
    file("Guest carts: merge the coupons too", undefined, { task });
    for (let other = 0; other < 7; other++) file(`Restyle cart icon ${other}`);
    const tasks = suggested("The guest cart merge drops lines");
    expect(tasks[0]).toBe(task);
    expect(new Set(tasks).size).toBe(5);
    expect(suggested("Rotate the certificates")).toEqual([]);
  });

  test("it finds a task by one report among many", () => {
    const { id, task } = file("Quarterly upkeep");
    for (let week = 0; week < 100; week++)
      store.saveReport(memory.home, id, {
        summary: `Week ${week}: item${week} and part${week} were checked, as every week`,
      });
    store.saveReport(memory.home, id, { summary: "The invoice totals round the wrong way" });
    file("Restyle the invoice");
    expect(suggested("Invoice totals round wrongly")[0]).toBe(task);
  });

  test("it suggests while a word is still being typed", () => {
    const { task } = file("Deduplicate invoices");
    expect(suggested("dedu")).toEqual([task]);
  });

  test("a shared ticket or file outweighs shared words", () => {
    const ticket = file("SHOP-142: totals are off by a cent");
    const touched = file("Tidy up", { summary: "Done", files: ["src/tax/brackets.ts"] });
    file("The button is still wrong on the shop page, see line 142 of the layout");
    file("Colour the brackets in the editor theme and its ts samples");
    expect(suggested("SHOP-142 is still wrong")[0]).toBe(ticket.task);
    expect(suggested("Look at brackets.ts")[0]).toBe(touched.task);
  });

  test("a feature branch suggests its task with no word in common, and the trunk does not", () => {
    file("Bump the linter");
    machine.git(folder, "switch", "-qc", "fix/coupons");
    const { task } = file("Stack discounts");
    expect(suggested("Carry on", { branch: "fix/coupons" })).toEqual([task]);
    expect(suggested("Carry on", { branch: "main" })).toEqual([]);
  });
});

test("a task that has only the user's own lines is found, until it has a brief again or is deleted", () => {
  const { id, task } = file("Merge the guest cart");
  store.addLine(memory, task, "decided", "Keep zanzibar");
  store.deleteBrief(memory, id);
  expect(search("zanzibar")).toMatchObject([{ brief: null, task, snippet: expect.stringContaining("Keep zanzibar") }]);
  expect(suggested("More on zanzibar")).toEqual([task]);
  expect(() => store.getBrief(memory, task)).toThrow("There is no brief");
  const next = file("Coupons", undefined, { task });
  expect(found("zanzibar")).toEqual([next.id]);
  store.deleteBrief(memory, next.id);
  store.deleteTask(memory, task);
  expect(found("zanzibar")).toEqual([]);
  expect(filesHolding(memory.home, "zanzibar")).toEqual([]);
});

test("a version is found with or without its v, and a word of another alphabet with another ending", () => {
  const [tagged, bare, russian] = ["Bump node to v22.16.0", "Pin 3.2.1", "Исправить корзину"].map(
    (text) => file(text).id,
  );
  expect(["22.16.0", "22.16", "v22.16.0", "v3.2.1", "корзина"].map((query) => found(query))).toEqual([
    [tagged],
    [tagged],
    [tagged],
    [bare],
    [russian],
  ]);
});
