// Loaded before every unit test, so that code running inside the test process cannot reach the real home either.
import { afterAll } from "vitest";
import { createMachine } from "./machine.ts";

const machine = createMachine();
const { TMPDIR: _, ...environment } = machine.env;
for (const name of Object.keys(process.env)) {
  if (!/^(CI|NODE_ENV|VITEST.*)$/.test(name)) delete process.env[name];
}
Object.assign(process.env, environment);
afterAll(() => machine.dispose());
