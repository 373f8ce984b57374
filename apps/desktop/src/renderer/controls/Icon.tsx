import type { ReactNode } from "react";

const ring = <circle cx="8" cy="8" r="6" />;
const inRing = (inner: ReactNode) => (
  <>
    {ring}
    {inner}
  </>
);

// A 16 px grid with a 1.4 px stroke. A string is a path.
const SHAPES = {
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.5 10.5l3 3",
  plus: "M8 3v10M3 8h10",
  inbox: "M2 9l1.8-5.5h8.4L14 9v4H2zM2 9h3.5l1 1.5h3l1-1.5H14",
  all: "M2.5 4h11M2.5 8h11M2.5 12h7",
  folder: "M2 4.5a1 1 0 0 1 1-1h3L7.5 5H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z",
  file: "M4 2h5l3 3v9H4zM9 2v3h3",
  clip: "m12.8 7.6-4.9 4.9a3 3 0 0 1-4.2-4.2l5.2-5.2a2 2 0 0 1 2.8 2.8l-5.1 5.1a1 1 0 0 1-1.4-1.4l4.6-4.6",
  terminal: "m3 4.5 3.5 3.5L3 11.5M8.5 12H13",
  edit: "m3 13 .7-3 7-7L13 5.3l-7 7z",
  close: "m4.5 4.5 7 7m0-7-7 7",
  tick: "m3.5 8.5 3 3 6-7",
  right: "m6.5 4.5 3.5 3.5-3.5 3.5",
  down: "M4.5 6.5 8 10l3.5-3.5",
  alert: "M8 2.2 14.2 13H1.8zM8 6.5v2.7M8 11.1v.1",
  more: <path d="M3.5 8h.01M8 8h.01M12.5 8h.01" strokeWidth="2.2" />,
  dot: <circle cx="8" cy="8" r="3.5" fill="currentColor" stroke="none" />,
  sliders: (
    <>
      <path d="M2 5h6m4 0h2M2 11h2m4 0h6" />
      <circle cx="10" cy="5" r="1.8" />
      <circle cx="6" cy="11" r="1.8" />
    </>
  ),
  copy: (
    <>
      <rect x="5.5" y="5.5" width="8" height="8" rx="1.5" />
      <path d="M3 10.5 2.5 10V4A1.5 1.5 0 0 1 4 2.5h6l.5.5" />
    </>
  ),
  branch: (
    <>
      <circle cx="4.5" cy="12" r="1.7" />
      <circle cx="11.5" cy="4.5" r="1.7" />
      <path d="M4.5 2.5v7.8M11.5 6.2c0 3.5-2 5.5-5.3 5.8" />
    </>
  ),
  mic: (
    <>
      <rect x="6" y="1.8" width="4" height="7.7" rx="2" />
      <path d="M3.5 7.5a4.5 4.5 0 0 0 9 0M8 12v2.2" />
    </>
  ),
  // The six states of a task.
  draft: <circle cx="8" cy="8" r="6" pathLength="16" strokeDasharray=".7 1.3" />,
  open: ring,
  working: inRing(<path d="M8 4.3a3.7 3.7 0 0 1 0 7.4z" fill="currentColor" stroke="none" />),
  done: inRing(<path d="m5.5 8.2 1.8 1.8 3.2-3.8" />),
  no_report: inRing(<path d="M5.5 8h5" />),
  question: (
    <>
      <circle cx="8" cy="8" r="6" fill="currentColor" />
      <path d="M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.3-.9.6-.9 1.1M8 11.2v.1" stroke="var(--bg)" />
    </>
  ),
};

export type IconName = keyof typeof SHAPES;

/** `className` takes `s` for the small size, and a tone: `accent`, `warn` or `meta`. */
export function Icon({ name, className = "" }: { name: IconName; className?: string }) {
  const shape = SHAPES[name];
  return (
    <svg className={`i ${className}`} viewBox="0 0 16 16" aria-hidden="true">
      {typeof shape === "string" ? <path d={shape} /> : shape}
    </svg>
  );
}
