import { SHORTCUTS } from "../../contract/commands.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Keys } from "../controls/Keys.tsx";
import { attempt } from "../controls/toast.ts";

export function TalkButton() {
  const { data } = useQuery("preferences.get", undefined, ["preferences.changed"]);
  const works = data && !data.refusedShortcuts.includes("talk");
  return (
    <Button icon="mic" onClick={() => attempt(() => call("capture.toggle"))}>
      {SHORTCUTS.talk.label}
      {works && <Keys keys={data.shortcuts.talk ?? SHORTCUTS.talk.keys} />}
    </Button>
  );
}
