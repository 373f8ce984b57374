// Runs commands, whether they come from a key, a native menu, a button or Cmd-K.
import { COMMANDS, type CommandName } from "../../contract/commands.ts";
import { call, isDesktop, on } from "../bridge/call.ts";
import { compose } from "../composer/draft.ts";
import { attempt, dismissToast, toast, undoLast, useToasts } from "../controls/toast.ts";
import { exportMemory, importMemory } from "../preferences/transfer.ts";
import { runFullCheck } from "../settings/useDoctor.ts";
import { showDialog, showList, showSettings, showTask, useView } from "../shell/view.ts";
import { taskRunners } from "../tasks/actions.ts";
import { keysOf, type Runners } from "./action.ts";
import { keysPressed } from "./keys.ts";

export function currentRunners(): Runners {
  const { screen, shown, project = shown?.project } = useView.getState();
  return {
    compose: () => compose(),
    talk: isDesktop && (() => call("capture.toggle")),
    ...(screen === "tasks" && shown && taskRunners(shown)),
    undo: useToasts.getState().toast?.undo !== undefined && undoLast,
    needs: () => showList("needs"),
    working: () => showList("working"),
    all: () => showList("all"),
    done: () => showList("done"),
    settings: showSettings,
    doctor: runFullCheck,
    editProject: project !== undefined && (() => showDialog({ kind: "project", project })),
    addProject: () => showDialog({ kind: "addProject" }),
    import: importMemory,
    export: exportMemory,
    search: () => showDialog({ kind: "palette" }),
  };
}

export function runCommand(command: CommandName) {
  const run = currentRunners()[command];
  if (run) attempt(run);
  else toast(`"${COMMANDS[command].label}" does not apply to what is selected.`);
}

/** In a text field these keys edit the text. */
const EDITING_KEYS: CommandName[] = ["undo", "delete", "finish", "pickUp"];

function onKeyDown(event: KeyboardEvent) {
  const pressed = keysPressed(event);
  const command = (Object.keys(COMMANDS) as CommandName[]).find((name) => keysOf(name) === pressed);
  if (!command || event.defaultPrevented) return;
  const typing = (event.target as Element).matches("textarea, input:not([type=checkbox], [type=radio])");
  if (typing && EDITING_KEYS.includes(command)) return;
  event.preventDefault();
  const behindDialog = document.querySelector("dialog[open]") && command !== "undo";
  if (!behindDialog && !event.repeat && currentRunners()[command]) runCommand(command);
}

export function listenForCommands() {
  addEventListener("keydown", onKeyDown);
  on("window.command", runCommand);
  on("window.showTask", (task) => showTask(task));
  on("memory.failed", (message) => toast(message, { failed: true }));
  on("removal.settled", (id) => useToasts.getState().toast?.removed === id && dismissToast());
  // A file that is dropped beside the composer must not replace the page.
  for (const type of ["dragover", "drop"] as const)
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
