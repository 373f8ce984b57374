import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import type { Action } from "../commands/action.ts";
import { Icon } from "./Icon.tsx";
import { Keys } from "./Keys.tsx";
import { attempt } from "./toast.ts";

export interface MenuItem extends Action {
  detail?: ReactNode;
  /** Makes the item one of a set of choices. */
  chosen?: boolean;
}

interface MenuProps {
  label: string;
  items: MenuItem[];
  /** The button's classes and content. By default it is three dots. */
  className?: string;
  children?: ReactNode;
}

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  if (event.key === "Tab") return event.currentTarget.hidePopover();
  const items = [...event.currentTarget.querySelectorAll("button")];
  const at = items.indexOf(event.target as HTMLButtonElement);
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}

const focusFirst = (item: HTMLElement | null) => item?.focus();

export function Menu({ label, items, className = "icon-btn", children = <Icon name="more" /> }: MenuProps) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const first = Math.max(
    0,
    items.findIndex((item) => item.chosen),
  );
  return (
    <>
      <button
        type="button"
        className={className}
        popoverTarget={id}
        aria-haspopup="menu"
        aria-label={label}
        title={label}
      >
        {children}
      </button>
      <div
        ref={menu}
        id={id}
        className="menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onKeyDown={moveFocus}
        onToggle={({ newState }) => setOpen(newState === "open")}
      >
        {open &&
          items.map(({ label, detail, keys, chosen, run }, place) => (
            <button
              // biome-ignore lint/suspicious/noArrayIndexKey: two projects or branches may share a name
              key={place}
              ref={place === first ? focusFirst : undefined}
              type="button"
              {...(chosen === undefined ? { role: "menuitem" } : { role: "menuitemradio", "aria-checked": chosen })}
              onPointerMove={({ currentTarget }) => currentTarget.focus()}
              onClick={() => {
                menu.current?.hidePopover();
                attempt(run);
              }}
            >
              <span className="clip" dir="auto">
                {label}
              </span>
              {detail}
              <Keys keys={keys} className="end" />
              {chosen && <Icon name="tick" className="s accent end" />}
            </button>
          ))}
      </div>
    </>
  );
}
