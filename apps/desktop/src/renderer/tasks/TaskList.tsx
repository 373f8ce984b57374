import "./list.css";
import { COMMANDS } from "../../contract/commands.ts";
import { runCommand } from "../commands/run.ts";
import { IconButton } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu } from "../controls/Menu.tsx";
import { useProjectName, useView } from "../shell/view.ts";
import { Rows } from "./Rows.tsx";

const SORTS = { recent: "Recent", oldest: "Oldest", title: "By title" };

export function TaskList() {
  const list = useView((view) => view.list);
  const project = useView((view) => view.project);
  const sort = useView((view) => view.sort);
  const title = useProjectName(project) ?? COMMANDS[list].label;
  const sorts = Object.entries(SORTS).map(([name, label]) => ({
    label,
    chosen: name === sort,
    run: () => useView.setState({ sort: name as typeof sort }),
  }));
  return (
    <section className="list" aria-label="Tasks">
      <header className="bar">
        <h2 className="clip" dir="auto">
          {title}
        </h2>
        {project && (
          <IconButton icon="sliders" label="Project rules and settings" onClick={() => runCommand("editProject")} />
        )}
        <Menu label={`Order: ${SORTS[sort]}`} className="quiet end" items={sorts}>
          {SORTS[sort]}
          <Icon name="down" className="s" />
        </Menu>
      </header>
      <Rows key={`${list} ${project} ${sort}`} title={title} />
    </section>
  );
}
