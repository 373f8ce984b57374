import { realpathSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { inert } from "@debrief/briefs/lite";
import type { AgentEvent, Call, Reply } from "../events.ts";
import { FORMAT_SECONDS } from "../model.ts";
import { repositorySettings } from "../settings.ts";
import { quotedOutput } from "../turn/ask.ts";
import { runShell } from "./shell.ts";

/** The name travels in a variable, which a shell expands into one argument and does not read again. */
const FILE = process.platform === "win32" ? '"%DEBRIEF_FILE%"' : '"$DEBRIEF_FILE"';

export async function formatFile({ home }: Call, event: AgentEvent<"edit">): Promise<Reply | undefined> {
  const path = realpathSync.native(resolve(event.folder, event.path));
  const { formatters, root } = repositorySettings(home, dirname(path));
  const formatter = formatters.find(
    ({ extensions }) =>
      !extensions.length || extensions.some((ending) => path.toLowerCase().endsWith(ending.toLowerCase())),
  );
  if (!formatter || !path.startsWith(root + sep)) return undefined;
  const options = { cwd: root, seconds: FORMAT_SECONDS, variables: { DEBRIEF_FILE: path } };
  const { passed, output } = await runShell(`${formatter.command.trim()} ${FILE}`, options);
  if (passed) return undefined;
  return {
    ask: `The edit was made, but the user's formatter failed on ${inert(JSON.stringify(path))}:\n${quotedOutput(output)}`,
  };
}
