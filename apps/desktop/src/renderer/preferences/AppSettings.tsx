import { type KeyboardEvent, useEffect, useState } from "react";
import { SHORTCUTS, type ShortcutName } from "../../contract/commands.ts";
import type { Preferences } from "../../contract/window.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { keysLabel, keysPressed } from "../commands/keys.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu } from "../controls/Menu.tsx";
import { Section, Setting, SwitchSetting } from "../controls/Setting.tsx";
import { attempt } from "../controls/toast.ts";

const THEMES = { system: "As the system", light: "Light", dark: "Dark" };

const change = (preferences: Partial<Preferences>) => attempt(() => call("preferences.set", preferences));

function Shortcut({
  label,
  keys,
  refused,
  onKeys,
}: {
  label: string;
  keys: string;
  refused: boolean;
  onKeys(keys: string): void;
}) {
  const [listening, setListening] = useState(false);
  useEffect(() => {
    if (!listening) return;
    call("shortcuts.pause", true);
    return () => void call("shortcuts.pause", false);
  }, [listening]);

  function onKeyDown(event: KeyboardEvent) {
    const pressed = keysPressed(event);
    if (!listening || event.key === "Tab") return;
    event.preventDefault();
    const isChord =
      (event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.key)) &&
      !/^(Control|Meta|Alt|Shift)/.test(event.key);
    if (!isChord && pressed !== "Backspace" && pressed !== "Escape") return;
    if (pressed !== "Escape") onKeys(isChord ? pressed : "");
    setListening(false);
  }

  const shown = listening ? "Press keys…" : keys ? keysLabel(keys) : "None";
  const detail = listening
    ? "Backspace for none, Esc to cancel."
    : refused
      ? "Another app or the system holds these keys. Choose others."
      : "Works over any app.";
  return (
    <Setting title={`Shortcut: ${label}`} detail={detail} warn={refused && !listening}>
      <Button
        aria-label={`Shortcut for ${label}: ${shown}`}
        onClick={() => setListening(!listening)}
        onBlur={() => setListening(false)}
        onKeyDown={onKeyDown}
      >
        {shown}
      </Button>
    </Setting>
  );
}

export function AppSettings() {
  const { data } = useQuery("preferences.get", undefined, ["preferences.changed"]);
  if (!data) return null;
  const { shortcuts, refusedShortcuts, theme } = data;
  const themes = Object.entries(THEMES).map(([name, label]) => ({
    label,
    chosen: name === theme,
    run: () => change({ theme: name as typeof theme }),
  }));
  return (
    <Section title="This app" about="Agents report back whether or not it is open.">
      {(Object.keys(SHORTCUTS) as ShortcutName[]).map((name) => (
        <Shortcut
          key={name}
          label={SHORTCUTS[name].label}
          keys={shortcuts[name] ?? SHORTCUTS[name].keys}
          refused={refusedShortcuts.includes(name)}
          onKeys={(keys) => change({ shortcuts: { ...shortcuts, [name]: keys } })}
        />
      ))}
      <SwitchSetting
        title="Notifications"
        detail="When a report or a question arrives while you are elsewhere."
        checked={data.notifications}
        onChange={(notifications) => change({ notifications })}
      />
      <SwitchSetting
        title="Keep running when the window closes"
        detail="Shortcuts and notifications go on, from the tray."
        checked={data.keepRunning}
        onChange={(keepRunning) => change({ keepRunning })}
      />
      <SwitchSetting
        title="Start at login"
        detail={data.keepRunning ? "In the tray, with no window." : "Opens this window."}
        checked={data.startAtLogin}
        onChange={(startAtLogin) => change({ startAtLogin })}
      />
      <Setting title="Appearance">
        <Menu label={`Appearance: ${THEMES[theme]}`} className="btn" items={themes}>
          {THEMES[theme]}
          <Icon name="down" className="s" />
        </Menu>
      </Setting>
    </Section>
  );
}
