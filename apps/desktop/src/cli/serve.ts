import { supportFolder } from "@debrief/briefs/lite";
import { Refusal } from "@debrief/briefs/model";
import { type Command, InvalidArgumentError } from "commander";
import { startCore } from "../core/thread.ts";
import { serve } from "../web/server.ts";
import { type CommonOptions, print } from "./command.ts";

function parsePort(text: string) {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(text);
}

export async function serveUntilStopped({ port = 0, ...options }: CommonOptions & { port?: number }) {
  const core = startCore(supportFolder());
  const { url } = await serve(core, port).catch(async (error: NodeJS.ErrnoException) => {
    await core.close();
    throw error.code === "EADDRINUSE"
      ? new Refusal(`Port ${port} is in use. Choose another, or leave out --port.`)
      : error;
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.once(signal, () => core.close().then(() => process.exit()));
  print(options, { url }, () => `Debrief is at ${url}\nWhoever has this address can use your memory. Ctrl-C stops it.`);
}

export function addServeCommand(program: Command) {
  program
    .command("serve")
    .description("serve the app on loopback, for a browser")
    .option("--port <number>", "the port (default: any free one)", parsePort)
    .option("--json", "print only JSON")
    .action(serveUntilStopped);
}
