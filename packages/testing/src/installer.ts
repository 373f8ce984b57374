/** Something to install that is shaped like the real thing, for tests of the installer alone. */
export function sampleKit(folder = "/opt/debrief", events = ["UserPromptSubmit", "Stop"]) {
  const handler = { type: "command", command: `node '${folder}/debrief-hook.cjs'`, timeout: 20 };
  return {
    folder,
    hooks: events.map((event) => ({ event, handler })),
    spareHooks: [],
    marks: { script: "debrief-hook.cjs", prompt: "You are Debrief's judge." },
    server: {
      name: "debrief",
      script: "debrief-server.cjs",
      command: `${folder}/launch.sh`,
      args: ["debrief-server.cjs"],
    },
    allowRules: ["mcp__debrief__save_outcome", "Edit(~/.debrief/inbox/*/outcome.md)"],
    commands: [{ file: "brief.md", text: "File a brief.\n" }],
  };
}
