import { Palette } from "../palette/Palette.tsx";
import { TaskPicker } from "../palette/TaskPicker.tsx";
import { AddProject } from "../projects/AddProject.tsx";
import { ProjectDialog } from "../projects/ProjectDialog.tsx";
import { PasteAnswer } from "../tasks/PasteAnswer.tsx";
import { PictureDialog } from "./PictureDialog.tsx";
import { TypePath } from "./TypePath.tsx";
import { useView } from "./view.ts";

export function Dialogs() {
  const dialog = useView((view) => view.dialog);
  switch (dialog?.kind) {
    case "palette":
      return <Palette />;
    case "addProject":
      return <AddProject {...dialog} />;
    case "project":
      return <ProjectDialog key={dialog.project} {...dialog} />;
    case "pickTask":
      return <TaskPicker {...dialog} />;
    case "pasteAnswer":
      return <PasteAnswer {...dialog} />;
    case "picture":
      return <PictureDialog {...dialog} />;
    case "typePath":
      return <TypePath {...dialog} />;
    default:
      return null;
  }
}
