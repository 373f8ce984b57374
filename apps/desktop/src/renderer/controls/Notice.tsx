import type { ReactNode } from "react";
import { Icon } from "./Icon.tsx";

/** An amber box for something unverified or broken. */
export function Notice({ title, action, children }: { title?: string; action?: ReactNode; children?: ReactNode }) {
  return (
    <div className="notice row" role="alert">
      <Icon name="alert" className="warn" />
      <div>
        {title && <b>{title}</b>}
        <div className="notice-text">{children}</div>
      </div>
      {action}
    </div>
  );
}
