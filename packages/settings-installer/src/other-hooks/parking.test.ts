import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createMachine, sampleKit } from "@debrief/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { listOtherHooks, setParked } from "../index.ts";

function setUp() {
  const machine = createMachine();
  onTestFinished(machine.dispose);
  const file = { path: join(machine.home, "settings.json"), scope: "user" };
  const list = () => listOtherHooks(machine.support, [file], machine.home, sampleKit().marks);
  const text = () => readFileSync(file.path, "utf8");
  return {
    machine,
    text,
    write: (content) => machine.write(file.path, content),
    names: () => list().map(({ name }) => name),
    set: (name, park) => setParked(machine.support, file, list().find((hook) => hook.name === name).id, park),
  };
}

const group = (commands, more) => ({ ...more, hooks: commands.map((command) => ({ type: "command", command })) });
const commandsIn = (text) => JSON.parse(text).hooks.Stop.flatMap(({ hooks }) => hooks.map(({ command }) => command));

test("in whatever order hooks are parked and put back, the rest keep their order and the file its bytes", async () => {
  const { write, text, names, set } = setUp();
  const sizes = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(
      sizes,
      fc.constantFrom(0, 2, "\t"),
      fc.array(fc.nat(), { maxLength: 6 }),
      async (run, indent, flips) => {
        const Stop = run.map((size, at) =>
          group(
            Array.from({ length: size }, (_, index) => `say ${at}${index}`),
            { note: at },
          ),
        );
        const original = JSON.stringify({ hooks: { Stop }, model: "opus" }, null, indent);
        write(original);
        const all = commandsIn(original);
        const parked = new Set();
        for (const flip of flips) {
          const name = all[flip % all.length];
          if (!parked.delete(name)) parked.add(name);
          await set(name, parked.has(name));
          expect(commandsIn(text())).toEqual(all.filter((each) => !parked.has(each)));
          expect(names()).toEqual(all);
        }
        for (const name of parked) await set(name, false);
        expect(text()).toBe(original);
      },
    ),
    { seed: 6, numRuns: 40 },
  );
});

test("a hook goes back after its neighbour when others have written, and under its matcher when all is gone", async () => {
  const { write, text, set } = setUp();
  write(JSON.stringify({ hooks: { Stop: [group(["a"]), group(["b"]), group(["c", "d"], { matcher: "Bash" })] } }));
  await set("b", true);
  write(JSON.stringify({ hooks: { Stop: [group(["new"]), ...JSON.parse(text()).hooks.Stop] } }, null, 2));
  await set("b", false);
  expect(commandsIn(text())).toEqual(["new", "a", "b", "c", "d"]);
  await set("d", true);
  write("");
  await set("d", false);
  expect(JSON.parse(text()).hooks.Stop).toEqual([group(["d"], { matcher: "Bash" })]);
});

test("a damaged list of parked hooks is never written over", async () => {
  const { machine, write, set } = setUp();
  write(JSON.stringify({ hooks: { Stop: [group(["a", "b"])] } }));
  await set("a", true);
  const list = join(machine.support, "parked-hooks.json");
  const damaged = readFileSync(list, "utf8").slice(0, -3);
  machine.write(list, damaged);
  await expect(setParked(machine.support, { path: "x", scope: "user" }, "b", true)).rejects.toThrow("damaged");
  expect(readFileSync(list, "utf8")).toBe(damaged);
});

test("a settings file that no longer parses does not hide that a hook of it is parked", async () => {
  const { write, names, set } = setUp();
  write(JSON.stringify({ hooks: { Stop: [group(["a"])] } }));
  await set("a", true);
  write("{,}");
  expect(names).toThrow("not valid JSON");
});
