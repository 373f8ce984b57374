import type { ComponentProps } from "react";
import { Icon, type IconName } from "./Icon.tsx";

type ButtonProps = ComponentProps<"button"> & { look?: "btn" | "btn primary" | "link" | "quiet"; icon?: IconName };

export function Button({ look = "btn", icon, className = "", children, ...props }: ButtonProps) {
  return (
    <button type="button" className={`${look} ${className}`} {...props}>
      {icon && <Icon name={icon} className="s" />}
      {children}
    </button>
  );
}

export function IconButton({
  icon,
  label,
  className = "",
  ...props
}: ComponentProps<"button"> & { icon: IconName; label: string }) {
  return (
    <button type="button" className={`icon-btn ${className}`} aria-label={label} title={label} {...props}>
      <Icon name={icon} className="s" />
    </button>
  );
}
