import { create } from "zustand";
import { age } from "./age.ts";

/** The present, to the minute. It asks nothing of the core, and stands still while the page is hidden. */
export const useNow = create(() => new Date());
const tick = () => document.hidden || useNow.setState(new Date(), true);
setInterval(tick, 60_000);
document.addEventListener("visibilitychange", tick);

export function Time({ at, long }: { at: string; long?: boolean }) {
  return (
    <time
      className="meta"
      dateTime={at}
      onPointerEnter={({ currentTarget }) => {
        currentTarget.title = new Date(at).toLocaleString();
      }}
    >
      {useNow((now) => age(at, now, long))}
    </time>
  );
}
