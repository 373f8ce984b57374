import "./projects.css";
import { useState } from "react";
import type { ProjectView } from "../../contract/projects.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Icon } from "../controls/Icon.tsx";
import { LineEditor } from "../controls/LineEditor.tsx";
import { Menu } from "../controls/Menu.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Setting, SwitchSetting } from "../controls/Setting.tsx";
import { attempt, toast } from "../controls/toast.ts";
import { closeDialog, type DialogOf, useProjects } from "../shell/view.ts";
import { Path } from "../text/Path.tsx";
import { Rules } from "./Rules.tsx";

function Folders({ id: project, folders, splittable }: ProjectView) {
  const split = (folder: string) =>
    call("projects.split", { project, folder }).then(() =>
      toast("It is a project of its own from now on. Earlier tasks stay here."),
    );
  if (folders.length === 0)
    return <p className="meta">None on this machine. Add its clone as a project, and it joins this one.</p>;
  return (
    <ul aria-label="Folders">
      {folders.map(({ id, path, branch }) => (
        <li key={id} className="folder-row">
          <Icon name="folder" className="meta" />
          <Path className="clip" path={path} />
          <span className="meta clip">{branch}</span>
          {splittable.includes(id) && (
            <Button look="link" className="end" onClick={() => attempt(() => split(id))}>
              Split off
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

function Details({ view }: { view: ProjectView }) {
  const { id: project, name, rules, open, linked } = view;
  const [renaming, setRenaming] = useState(false);
  const others = useProjects()
    .filter(({ id }) => id !== project)
    .map(({ id: into, name: label }) => ({ label, run: () => call("projects.link", { project, into }) }));
  return (
    <div className="dialog-body project-details">
      <h3>
        Rules <span className="meta">Every brief in this project carries them.</span>
      </h3>
      <Rules project={project} rules={rules} />
      <h3>Folders</h3>
      <Folders {...view} />
      <Setting title="Name" detail={!renaming && name}>
        {renaming && (
          <LineEditor
            label="Name"
            text={name}
            onSave={(name) => call("projects.rename", { project, name })}
            onClose={() => setRenaming(false)}
          />
        )}
        <Button onClick={() => setRenaming(true)}>Rename</Button>
      </Setting>
      <SwitchSetting
        title="Open to agents in other projects"
        detail="Otherwise an agent reads only the project that it works in."
        checked={open}
        onChange={(open) => attempt(() => call("projects.setOpen", { project, open }))}
      />
      {(linked || others.length > 0) && (
        <Setting title="Link with another project" detail="Linked projects share their tasks and rules.">
          {linked && (
            <Button onClick={() => attempt(() => call("projects.link", { project, into: null }))}>Unlink</Button>
          )}
          {others.length > 0 && (
            <Menu label="Link with" className="btn" items={others}>
              Link with
              <Icon name="down" className="s" />
            </Menu>
          )}
        </Setting>
      )}
    </div>
  );
}

export function ProjectDialog({ project }: DialogOf<"project">) {
  const { data, error } = useQuery("projects.get", project);
  if (!data && !error) return null;
  return (
    <Dialog title={data?.name ?? "Project"} onClose={closeDialog}>
      {data ? (
        <Details view={data} />
      ) : (
        <div className="dialog-body">
          <Notice>{error}</Notice>
        </div>
      )}
    </Dialog>
  );
}
