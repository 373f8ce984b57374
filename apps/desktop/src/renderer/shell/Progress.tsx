import { create } from "zustand";
import type { Payload } from "../../contract/index.ts";
import { on } from "../bridge/call.ts";

const useProgress = create<{ work: Payload<"memory.progress"> }>(() => ({ work: null }));
on("memory.progress", (work) => useProgress.setState({ work }));

/** Long work in the core, such as rebuilding the index. */
export function Progress() {
  const work = useProgress((state) => state.work);
  return (
    work && (
      <label className="progress toast row">
        {work.doing}
        <progress value={work.share} />
        <span className="meta">{Math.floor(100 * work.share)}%</span>
      </label>
    )
  );
}
