// The entry of `debrief-hook.cjs`. Whatever goes wrong, it prints nothing and exits 0.
import { writeFileSync } from "node:fs";
import { supportFolder } from "@debrief/briefs/lite";
import { readEvent } from "./input.ts";
import { respond } from "./respond.ts";
import { settleStops } from "./turn/settle.ts";

async function main() {
  const [agent = "claude", ...flags] = process.argv.slice(2);
  const home = supportFolder();
  if (agent === "--settle") return settleStops(home);
  const payload = await readEvent(flags.includes("--rest-on-3"));
  const answer = payload && (await respond(home, agent, payload, process.env));
  if (answer) writeFileSync(1, `${JSON.stringify(answer)}\n`);
}

const exit = () => process.exit(0);
process.on("uncaughtException", exit);
main().then(exit, exit);
