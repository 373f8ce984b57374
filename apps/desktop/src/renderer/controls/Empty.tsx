import type { ReactNode } from "react";
import { Button } from "./Button.tsx";
import { Icon, type IconName } from "./Icon.tsx";

/** Fills a pane that has nothing to show, and offers the next step. */
export function Empty({
  icon,
  title,
  about,
  children,
}: {
  icon: IconName;
  title: string;
  about?: string;
  children?: ReactNode;
}) {
  return (
    <div className="empty">
      <Icon name={icon} className={icon === "alert" ? "warn" : "meta"} />
      <b>{title}</b>
      {about && <p>{about}</p>}
      {children}
    </div>
  );
}

export function Failure({ title, error, retry }: { title: string; error: string; retry(): void }) {
  return (
    <Empty icon="alert" title={title} about={error}>
      <p>Nothing was lost. Doctor, in Settings, may name the cause.</p>
      <Button onClick={retry}>Try again</Button>
    </Empty>
  );
}
