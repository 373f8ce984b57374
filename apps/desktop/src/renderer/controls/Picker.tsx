import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { Modal } from "./Dialog.tsx";
import { Icon, type IconName } from "./Icon.tsx";
import { Keys } from "./Keys.tsx";
import { attempt } from "./toast.ts";

export interface Choice {
  id: string;
  icon: IconName;
  label: string;
  aside?: string;
  detail?: ReactNode;
  keys?: string;
  run(): unknown;
}

interface PickerProps {
  label: string;
  query: string;
  onQuery(query: string): void;
  choices: Choice[];
  /** The choices are still those of an earlier query. */
  busy: boolean;
  /** Shown under the choices. */
  message?: string;
  onClose(): void;
}

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

/** A search field over a list of choices, driven from the keyboard. */
export function Picker({ label, query, onQuery, choices, busy, message, onClose }: PickerProps) {
  const list = useId();
  const [activeId, setActiveId] = useState<string>();
  const [entered, setEntered] = useState(false);
  const active = Math.max(
    0,
    choices.findIndex(({ id }) => id === activeId),
  );

  function choose(choice: Choice) {
    onClose();
    // Once the dialog has given the focus back, so that the choice can move it on.
    setTimeout(() => attempt(choice.run));
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const choice = choices.at((active + step) % choices.length);
    if (step) setActiveId(choice?.id);
    else setEntered(true);
  }

  // Enter is meant for the results of all that was typed, which may still be on their way.
  useEffect(() => {
    if (!entered || busy) return;
    setEntered(false);
    if (choices[active]) choose(choices[active]);
  });

  return (
    <Modal label={label} className="picker" onClose={onClose}>
      <div className="bar">
        <Icon name="search" className="meta" />
        <input
          data-autofocus
          role="combobox"
          dir="auto"
          maxLength={2000}
          aria-label={label}
          aria-controls={list}
          aria-expanded={choices.length > 0}
          aria-activedescendant={choices.length ? `${list}-${active}` : undefined}
          placeholder={label}
          value={query}
          onKeyDown={onKeyDown}
          onChange={({ target }) => {
            setActiveId(undefined);
            onQuery(target.value);
          }}
        />
      </div>
      <div id={list} role="listbox" aria-label="Results" aria-busy={busy} hidden={choices.length === 0}>
        {choices.map((choice, place) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the keys are handled by the field, which keeps the focus
          <div
            key={choice.id}
            ref={place === active ? reveal : undefined}
            id={`${list}-${place}`}
            role="option"
            tabIndex={-1}
            aria-selected={place === active}
            onPointerMove={() => setActiveId(choice.id)}
            onClick={() => choose(choice)}
          >
            <Icon name={choice.icon} className="meta" />
            <span className="clip" dir="auto">
              {choice.label}
            </span>
            {choice.aside ? <span className="meta clip">{choice.aside}</span> : <Keys keys={choice.keys} />}
            {choice.detail && (
              <p className="clip meta" dir="auto">
                {choice.detail}
              </p>
            )}
          </div>
        ))}
      </div>
      <p className="picker-message" role="status">
        {message}
      </p>
    </Modal>
  );
}
