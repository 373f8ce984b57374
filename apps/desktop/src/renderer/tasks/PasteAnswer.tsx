import { call } from "../bridge/call.ts";
import { TextDialog } from "../controls/TextDialog.tsx";
import { closeDialog } from "../shell/view.ts";

export function PasteAnswer({ brief }: { brief: string }) {
  return (
    <TextDialog
      title="Paste an answer as the report"
      label="The answer. What stands under Decided and Open goes into the note."
      submit="Save report"
      example={"Status: partial\n\nA short summary.\n\n## Did\n## Decided\n## Open"}
      rows={12}
      onSubmit={(text) => call("reports.paste", { brief, text })}
      onClose={closeDialog}
    />
  );
}
