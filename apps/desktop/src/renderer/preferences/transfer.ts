import { count } from "@debrief/briefs/model";
import { call } from "../bridge/call.ts";
import { toast } from "../controls/toast.ts";
import { askPath } from "../shell/askPath.ts";
import { useView } from "../shell/view.ts";

export const importMemory = () =>
  askPath("import", async (path) => {
    const briefs = await call("memory.import", { path, project: useView.getState().project });
    toast(`Imported ${count(briefs, "brief")}.`);
  });

export const exportMemory = () =>
  askPath("export", async (path) => {
    await call("memory.export", { path });
    toast(`Exported to ${path}.`);
  });
