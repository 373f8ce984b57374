// Keyboard shortcuts, written as Electron's accelerators.
type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

export const isMac = navigator.platform.startsWith("Mac");

const MAC_SIGNS: Record<string, string> = {
  Ctrl: "⌃",
  Alt: "⌥",
  Shift: "⇧",
  CmdOrCtrl: "⌘",
  Enter: "↵",
  Backspace: "⌫",
};
const MAC_ORDER = ["Ctrl", "Alt", "Shift", "CmdOrCtrl"];

export function keysLabel(keys: string, mac = isMac): string {
  if (!mac) return keys.replace("CmdOrCtrl", "Ctrl");
  const parts = keys.split("+");
  const ordered = [...MAC_ORDER.filter((name) => parts.includes(name)), parts.at(-1) ?? ""];
  return ordered.map((name) => MAC_SIGNS[name] ?? name).join("");
}

export function keysPressed({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress, mac = isMac): string {
  // The key's place stands in where the layout or Option gives no Latin letter or digit, as in Russian or French.
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const name = key === " " ? "Space" : /^[a-z,]$/i.test(key) ? key.toUpperCase() : (place ?? key.replace(/^Arrow/, ""));
  const second = mac ? ctrlKey && "Ctrl" : metaKey && "Super";
  return [(mac ? metaKey : ctrlKey) && "CmdOrCtrl", second, altKey && "Alt", shiftKey && "Shift", name]
    .filter(Boolean)
    .join("+");
}
