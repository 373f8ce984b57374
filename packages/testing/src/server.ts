import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { type Machine, repositoryRoot } from "./machine.ts";

const serverScript = join(repositoryRoot, "apps/desktop/dist/bin/debrief-server.cjs");

/** The built memory server, started in `folder` as an agent would, with the SDK's client on it. */
export async function startServer(
  machine: Machine,
  folder: string,
  { client = new Client({ name: "test", version: "1" }), script = serverScript, runtime = process.execPath } = {},
) {
  const child = machine.start(runtime, [script], { cwd: folder });
  // The SDK's client transport would start the process itself, outside the machine. This one takes any two streams.
  await client.connect(new StdioServerTransport(child.stdout, child.stdin));
  return {
    client,
    child,
    /** A tool's answer as text. Throws its message if it is an error. */
    async call(name: string, input: object = {}): Promise<string> {
      const { content, isError } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(content[0].text);
      return content[0].text;
    },
  };
}
