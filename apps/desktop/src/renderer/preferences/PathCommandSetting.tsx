import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { SwitchSetting } from "../controls/Setting.tsx";
import { attempt } from "../controls/toast.ts";

export function PathCommandSetting() {
  const { data: command } = useQuery("app.command", undefined, ["settings.changed"]);
  if (!command) return null;
  return (
    <SwitchSetting
      title="The debrief command"
      detail={
        <>
          For your terminal, as <code>{command.path}</code>. That folder must be on your PATH.
        </>
      }
      checked={command.on}
      onChange={(on) => attempt(() => call("app.setCommand", on))}
    />
  );
}
