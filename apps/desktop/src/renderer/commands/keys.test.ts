import { expect, test } from "vitest";
import { keysLabel, keysPressed } from "./keys.ts";

const press = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test("shortcuts read as signs on macOS and as Ctrl elsewhere", () => {
  expect(keysLabel("CmdOrCtrl+Shift+H", true)).toBe("⇧⌘H");
  expect(keysLabel("CmdOrCtrl+Enter", true)).toBe("⌘↵");
  expect(keysLabel("CmdOrCtrl+Shift+H", false)).toBe("Ctrl+Shift+H");
});

test("a shortcut is Command on macOS and Control elsewhere", () => {
  const k = { ...press, key: "k", code: "KeyK" };
  expect(keysPressed({ ...k, metaKey: true }, true)).toBe("CmdOrCtrl+K");
  expect(keysPressed({ ...k, ctrlKey: true }, true)).toBe("Ctrl+K");
  expect(keysPressed({ ...k, ctrlKey: true }, false)).toBe("CmdOrCtrl+K");
});

test.each([
  ["Dvorak", "k", "KeyV", "CmdOrCtrl+K"],
  ["Russian", "л", "KeyK", "CmdOrCtrl+K"],
  ["French", "&", "Digit1", "CmdOrCtrl+1"],
  ["French", ",", "KeyM", "CmdOrCtrl+,"],
])("shortcuts work on a %s keyboard", (_, key, code, keys) => {
  expect(keysPressed({ ...press, ctrlKey: true, key, code }, false)).toBe(keys);
});
