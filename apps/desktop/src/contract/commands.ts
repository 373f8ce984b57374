// What the menus, the keyboard and Cmd-K can ask for. Keys are written as Electron's accelerators.
const TABLE = {
  compose: { label: "New brief", keys: "CmdOrCtrl+N" },
  talk: { label: "Point and talk" },
  search: { label: "Search", keys: "CmdOrCtrl+K" },
  settings: { label: "Settings", keys: "CmdOrCtrl+," },
  doctor: { label: "Run Doctor" },
  addProject: { label: "Add a project…", keys: "CmdOrCtrl+O" },
  editProject: { label: "Project rules and settings…" },
  import: { label: "Import…" },
  export: { label: "Export all memory…" },
  undo: { label: "Undo last change", keys: "CmdOrCtrl+Z" },

  needs: { label: "Needs you", keys: "CmdOrCtrl+1" },
  working: { label: "Working", keys: "CmdOrCtrl+2" },
  all: { label: "All tasks", keys: "CmdOrCtrl+3" },
  done: { label: "Done", keys: "CmdOrCtrl+4" },

  pickUp: { label: "Pick this up", keys: "CmdOrCtrl+Enter" },
  handOff: { label: "Copy hand-off", keys: "CmdOrCtrl+Shift+H" },
  resume: { label: "Copy resume command" },
  addOpen: { label: "Add an open item" },
  addDecided: { label: "Add a decision" },
  rename: { label: "Rename task", keys: "F2" },
  finish: { label: "Mark as done", keys: "CmdOrCtrl+E" },
  reopen: { label: "Reopen", keys: "CmdOrCtrl+Shift+E" },
  merge: { label: "Merge into another task…" },
  delete: { label: "Delete task", keys: "CmdOrCtrl+Backspace" },
};

export type CommandName = keyof typeof TABLE;
export const COMMANDS: Record<CommandName, { label: string; keys?: string }> = TABLE;

export const TASK_COMMANDS = [
  "pickUp",
  "handOff",
  "resume",
  "addOpen",
  "addDecided",
  "rename",
  "finish",
  "reopen",
  "merge",
  "delete",
] as const satisfies CommandName[];

/** These work over any app. The user can change their keys, which by default are ones that editors leave free. */
export const SHORTCUTS = {
  compose: { label: "New brief", keys: "CmdOrCtrl+Alt+Shift+B" },
  talk: { label: TABLE.talk.label, keys: "CmdOrCtrl+Alt+Shift+M" },
};
export type ShortcutName = keyof typeof SHORTCUTS;

/** How long the page offers to undo a change. */
export const UNDO_MS = 10_000;
