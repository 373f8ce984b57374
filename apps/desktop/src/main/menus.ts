import { Menu, type MenuItemConstructorOptions } from "electron";
import { COMMANDS, type CommandName, TASK_COMMANDS } from "../contract/commands.ts";
import type { Desktop } from "./desktop.ts";
import { sendCommand } from "./summon.ts";

const onMac = process.platform === "darwin";
const line: MenuItemConstructorOptions = { type: "separator" };

export function setMenus(desktop: Desktop) {
  // The page handles the keys, in a browser too, and knows when they belong to a text field.
  const items = (...commands: CommandName[]) =>
    commands.map(
      (command): MenuItemConstructorOptions => ({
        id: command,
        label: COMMANDS[command].label,
        accelerator: command === "undo" ? undefined : COMMANDS[command].keys,
        registerAccelerator: false,
        click: (_item, _window, event) =>
          (event.triggeredByAccelerator && desktop.window.isFocused()) || sendCommand(desktop, command),
      }),
    );
  const roles = (...names: MenuItemConstructorOptions["role"][]) => names.map((role) => ({ role }));
  const appMenu = [
    ...roles("about"),
    line,
    ...items("settings"),
    line,
    ...roles("services", "hide", "hideOthers", "unhide"),
    line,
    ...roles("quit"),
  ];

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(onMac ? [{ label: "Debrief", submenu: appMenu }] : []),
      {
        label: "&File",
        submenu: [
          ...items("compose", "talk", "addProject", "editProject"),
          line,
          ...items("import", "export"),
          line,
          ...(onMac ? roles("close") : [...items("settings"), line, ...roles("close", "quit")]),
        ],
      },
      {
        label: "&Edit",
        submenu: [...roles("undo", "redo"), ...items("undo"), line, ...roles("cut", "copy", "paste", "selectAll")],
      },
      {
        label: "&View",
        submenu: [
          ...items("search"),
          line,
          ...items("needs", "working", "all", "done"),
          line,
          ...roles("resetZoom", "zoomIn", "zoomOut", "togglefullscreen"),
        ],
      },
      { label: "&Task", submenu: items(...TASK_COMMANDS) },
      onMac ? { role: "windowMenu" } : { label: "&Help", submenu: roles("about") },
    ]),
  );

  desktop.window.webContents.on("context-menu", (_, { isEditable, selectionText }) => {
    if (isEditable) Menu.buildFromTemplate(roles("cut", "copy", "paste", "selectAll")).popup();
    else if (selectionText) Menu.buildFromTemplate(roles("copy")).popup();
  });
}
