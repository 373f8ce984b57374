import { useState } from "react";
import { call, copyText } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Section, Setting } from "../controls/Setting.tsx";
import { attempt, toast } from "../controls/toast.ts";
import { Path } from "../text/Path.tsx";
import { Field, FormDialog } from "./FormDialog.tsx";

async function copySnippet() {
  await copyText(await call("agents.snippet"));
  toast("Copied. Paste it into the client's MCP config.");
}

async function removeAll() {
  const wasConnected = await call("agents.removeAll");
  toast("Debrief is out of every agent. Your memory stays.", {
    undo: wasConnected ? () => call("agents.setAll", true) : undefined,
  });
}

export function AgentSetup() {
  const { data: folder } = useQuery("agents.claudeFolder", undefined, ["settings.changed"]);
  const [naming, setNaming] = useState(false);
  return (
    <Section title="Agent setup" about="For other clients, unusual installs, and leaving.">
      <Setting title="Any other MCP client" detail="The memory server's entry, as JSON.">
        <Button onClick={() => attempt(copySnippet)}>Copy snippet</Button>
      </Setting>
      <Setting title="Claude Code's config folder" detail={folder ? <Path path={folder} /> : "The usual one."}>
        <Button aria-label="Change Claude Code's config folder" onClick={() => setNaming(true)}>
          Change…
        </Button>
      </Setting>
      <Setting title="Remove Debrief from every agent" detail="Hooks, server, commands and scripts. Your memory stays.">
        <Button aria-label="Remove Debrief from every agent" onClick={() => attempt(removeAll)}>
          Remove
        </Button>
      </Setting>
      {naming && (
        <FormDialog
          title="Claude Code's config folder"
          submit="Save"
          onSubmit={({ path = "" }) => call("agents.setClaudeFolder", path)}
          onClose={() => setNaming(false)}
        >
          <Field
            data-autofocus
            label="The value of CLAUDE_CONFIG_DIR"
            name="path"
            placeholder="~/.config/claude"
            hint="An app that is started from the desktop cannot see your shell's variables. Leave this empty if you set none."
            defaultValue={folder ?? ""}
          />
        </FormDialog>
      )}
    </Section>
  );
}
