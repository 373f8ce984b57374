import { call, isDesktop } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Section, Setting } from "../controls/Setting.tsx";
import { attempt } from "../controls/toast.ts";
import { PathCommandSetting } from "./PathCommandSetting.tsx";

export function GeneralSettings() {
  const { data: about } = useQuery("app.about", undefined, []);
  return (
    <div className="columns">
      <Section title="Your data" about="Plain files on this machine. Nothing leaves unless you send it.">
        <Setting title="Data folder" detail={<code>{about?.dataFolder}</code>}>
          {isDesktop && <Button onClick={() => attempt(() => call("dataFolder.reveal"))}>Open</Button>}
        </Setting>
        <PathCommandSetting />
      </Section>
    </div>
  );
}
