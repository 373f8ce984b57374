// These events follow Cursor's documentation. Cursor itself was not run.
import { getBrief } from "@debrief/briefs";
import { testSession } from "@debrief/testing/hook";
import { expect, test } from "vitest";
import { respond } from "../respond.ts";

function cursorWith(entries) {
  const session = testSession();
  const common = { conversation_id: "c-1", cursor_version: "3.20.17", workspace_roots: [session.folder] };
  async function fire(hook_event_name, fields) {
    const replies = entries.map((entry) => respond(session.home, entry, { ...common, hook_event_name, ...fields }, {}));
    return (await Promise.all(replies)).filter(Boolean);
  }
  return { ...session, fire };
}

test.each([[["cursor"]], [["claude"]], [["cursor", "claude"]]])(
  "with the entries of %j it asks once",
  async (entries) => {
    const { fire, brief, work, memory } = cursorWith(entries);
    const { id, prompt } = brief("Go on.", { task: work({ summary: "Half.", open: ["Coupons."] }).task });
    expect(await fire("sessionStart")).toEqual([{ additional_context: expect.stringContaining("Coupons.") }]);
    expect(await fire("beforeSubmitPrompt", { generation_id: "g-1", prompt })).toEqual([]);
    const asks = await fire("stop", { generation_id: "g-1", status: "completed", loop_count: 3 });
    expect(asks).toEqual([{ followup_message: expect.stringContaining(id) }]);
    await fire("beforeSubmitPrompt", { generation_id: "g-2", prompt: asks[0].followup_message });
    expect(await fire("stop", { generation_id: "g-2", status: "completed", loop_count: 4 })).toEqual([]);
    expect(getBrief(memory, id).deliveries).toMatchObject([{ agent: "cursor", session: "c-1" }]);
  },
);

test.each(["aborted", "error"])("a turn that ends as %s is not asked", async (status) => {
  const { fire, brief } = cursorWith(["cursor"]);
  await fire("beforeSubmitPrompt", { generation_id: "g-1", prompt: brief().prompt });
  expect(await fire("stop", { generation_id: "g-1", status, loop_count: 0 })).toEqual([]);
});
