import type { PathPurpose } from "../../contract/window.ts";
import { TextDialog } from "../controls/TextDialog.tsx";
import { closeDialog } from "./view.ts";

const WORDING: Record<PathPurpose, { title: string; submit: string; example: string }> = {
  project: { title: "Add a project", submit: "Add", example: "~/code/storefront" },
  import: { title: "Import an export or a JSON Lines file", submit: "Import", example: "~/debrief-memory.zip" },
  export: { title: "Export all memory", submit: "Export", example: "~/debrief-memory.zip" },
};

export function TypePath({ purpose, onPath }: { purpose: PathPurpose; onPath(path: string): Promise<unknown> }) {
  return (
    <TextDialog
      {...WORDING[purpose]}
      label="Its path on the machine where Debrief runs"
      onSubmit={onPath}
      onClose={closeDialog}
    />
  );
}
