import { count } from "@debrief/briefs/model";
import { call, isDesktop } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { SpeechSettings } from "../capture/SpeechSettings.tsx";
import { Button } from "../controls/Button.tsx";
import { Section, Setting } from "../controls/Setting.tsx";
import { attempt } from "../controls/toast.ts";
import { showDialog, useProjects } from "../shell/view.ts";
import { SyncSettings } from "../sync/SyncSettings.tsx";
import { Path } from "../text/Path.tsx";
import { AppSettings } from "./AppSettings.tsx";
import { PathCommandSetting } from "./PathCommandSetting.tsx";
import { exportMemory, importMemory } from "./transfer.ts";

function Projects() {
  const add = <Button onClick={() => showDialog({ kind: "addProject", onAdded: () => {} })}>Add…</Button>;
  const projects = useProjects();
  return (
    <Section
      title="Projects"
      about="Their rules, their folders, and which agents may read them."
      control={<span className="end">{add}</span>}
    >
      {projects.map(({ id, name, tasks, onThisMachine }) => (
        <Setting
          key={id}
          title={name}
          detail={`${count(tasks, "task")}${onThisMachine ? "" : " · no folder on this machine"}`}
        >
          <Button
            aria-label={`Rules and settings of ${name}`}
            onClick={() => showDialog({ kind: "project", project: id })}
          >
            Rules and settings
          </Button>
        </Setting>
      ))}
      {projects.length === 0 && <p className="setting meta">No projects yet.</p>}
    </Section>
  );
}

function Data() {
  const { data: about } = useQuery("app.about", undefined, []);
  return (
    <Section title="Your data" about="Plain files on this machine. Nothing leaves unless you send it.">
      <Setting title="Data folder" detail={about && <Path path={about.dataFolder} />}>
        {isDesktop && <Button onClick={() => attempt(() => call("dataFolder.reveal"))}>Open</Button>}
      </Setting>
      <Setting title="Import and export" detail="All of memory, as one zip file.">
        <Button onClick={() => attempt(importMemory)}>Import…</Button>
        <Button onClick={() => attempt(exportMemory)}>Export…</Button>
      </Setting>
      <PathCommandSetting />
      <p className="setting meta">Debrief {about?.version}</p>
    </Section>
  );
}

export function GeneralSettings() {
  return (
    <div className="columns">
      {isDesktop ? (
        <div>
          <AppSettings />
          <SpeechSettings />
        </div>
      ) : (
        <Projects />
      )}
      <div>
        {isDesktop && <Projects />}
        <SyncSettings />
        <Data />
      </div>
    </div>
  );
}
