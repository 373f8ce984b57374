import { Dialog } from "../controls/Dialog.tsx";
import { closeDialog, type DialogOf, showList } from "../shell/view.ts";
import { Offers } from "./Offers.tsx";

export function AddProject({ onAdded = (project) => showList("all", project) }: DialogOf<"addProject">) {
  function added(project: string) {
    closeDialog();
    onAdded(project);
  }
  return (
    <Dialog title="Add a project" className="narrow" onClose={closeDialog}>
      <div className="dialog-body stack">
        <p className="meta">A repository or any other folder. Debrief writes nothing into it.</p>
        <Offers onAdded={added} />
      </div>
    </Dialog>
  );
}
