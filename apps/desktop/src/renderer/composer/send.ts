// The ways that a stored brief gets to an agent.
import { call, copyText } from "../bridge/call.ts";
import { toast } from "../controls/toast.ts";

export async function copyBrief(brief: string) {
  await copyText(await call("briefs.prompt", { brief, reader: "agent" }));
  toast("Brief copied. Paste it into your agent.");
}

export async function copyForChat(brief: string) {
  await copyText(await call("briefs.prompt", { brief, reader: "chat" }));
  toast("Copied for a chat. Add any attachments there, and paste the answer back here.");
}

export async function openInClaude(brief: string, folder?: string) {
  try {
    await call("claude.open", { brief, folder });
    toast("Opened in Claude Code. Press Enter there to send it.");
  } catch (error) {
    await copyBrief(brief);
    throw new Error(`${(error as Error).message} The brief was copied instead.`);
  }
}
