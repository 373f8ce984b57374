import { keysLabel } from "../commands/keys.ts";

/** A shortcut beside a control. It is left out of the control's name. */
export function Keys({ keys, className }: { keys?: string; className?: string }) {
  return (
    keys && (
      <kbd className={className} aria-hidden>
        {keysLabel(keys)}
      </kbd>
    )
  );
}
