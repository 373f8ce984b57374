import { type ReactNode, useId } from "react";

interface SwitchProps {
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
}

export function Switch({
  label,
  big,
  checked,
  onChange,
  ...props
}: SwitchProps & { label: string; big?: boolean; "aria-describedby"?: string }) {
  return (
    <input
      className={big ? "switch big" : "switch"}
      type="checkbox"
      role="switch"
      aria-label={label}
      aria-checked={checked}
      checked={checked}
      onChange={({ target }) => onChange(target.checked)}
      {...props}
    />
  );
}

/** A titled group of settings. `control` sits beside the title. */
export function Section({
  title,
  about,
  control,
  children,
}: {
  title: string;
  about: string;
  control?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="section" aria-label={title}>
      <header className="row">
        <div>
          <h2>{title}</h2>
          <p>{about}</p>
        </div>
        {control}
      </header>
      {children}
    </section>
  );
}

interface SettingProps {
  title: string;
  detail?: ReactNode;
  warn?: boolean;
}

/** One row: a title, a line under it, and its controls at the end. */
export function Setting({
  title,
  detail,
  warn,
  detailId,
  children,
}: SettingProps & { detailId?: string; children?: ReactNode }) {
  return (
    <div className="setting">
      <div>
        <b dir="auto">{title}</b>
        <span id={detailId} className={warn ? "meta warn" : "meta"}>
          {detail}
        </span>
      </div>
      {children}
    </div>
  );
}

export function SwitchSetting({ title, detail, warn, ...control }: SettingProps & SwitchProps) {
  const detailId = useId();
  return (
    <Setting title={title} detail={detail} warn={warn} detailId={detailId}>
      <Switch label={title} aria-describedby={detailId} {...control} />
    </Setting>
  );
}
