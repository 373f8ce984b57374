import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Icon, type IconName } from "../controls/Icon.tsx";
import { Menu, type MenuItem } from "../controls/Menu.tsx";
import { showDialog, useProjectName, useProjects } from "../shell/view.ts";
import { Path } from "../text/Path.tsx";
import { changeDraft, chooseProject, useDraft } from "./draft.ts";

const addProject = () => showDialog({ kind: "addProject", onAdded: chooseProject });

const Choice = ({ what, icon, name, items }: { what: string; icon: IconName; name: string; items: MenuItem[] }) => (
  <Menu label={`${what}: ${name}`} className="btn choice" items={items}>
    <Icon name={icon} className="s" />
    <span className="clip" dir="auto">
      {name}
    </span>
    <Icon name="down" className="s" />
  </Menu>
);

function Worktree({ project }: { project: string }) {
  const folder = useDraft(({ draft }) => draft.folder);
  const folders = useQuery("projects.get", project).data?.folders ?? [];
  const chosen = folders.find(({ id }) => id === folder) ?? folders[0];
  if (!chosen || folders.length === 1) return null;
  const items = folders.map(({ id, name, branch, path }) => ({
    label: branch ?? name,
    detail: <Path className="meta clip" path={path} />,
    chosen: id === chosen.id,
    run: () => changeDraft({ folder: id }),
  }));
  return <Choice what="Worktree" icon="branch" name={chosen.branch ?? chosen.name} items={items} />;
}

/** The project that the brief is for and, where it has several, the worktree. */
export function Where() {
  const project = useDraft(({ draft }) => draft.project);
  const name = useProjectName(project);
  const projects = useProjects().map(({ id, name }) => ({
    label: name,
    chosen: id === project,
    run: () => chooseProject(id),
  }));
  return (
    <>
      <span className="meta">in</span>
      {projects.length > 0 ? (
        <Choice
          what="Project"
          icon="folder"
          name={name ?? "Choose one"}
          items={[...projects, { label: "Add a project…", run: addProject }]}
        />
      ) : (
        <Button icon="folder" onClick={addProject}>
          Choose a project…
        </Button>
      )}
      {project && <Worktree key={project} project={project} />}
    </>
  );
}
