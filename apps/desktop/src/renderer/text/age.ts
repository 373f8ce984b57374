const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const format = (options: Intl.DateTimeFormatOptions) => {
  let formatter: Intl.DateTimeFormat | undefined;
  return (date: Date) => {
    formatter ??= new Intl.DateTimeFormat("en", options);
    return formatter.format(date);
  };
};
const shortDay = format({ weekday: "short" });
const longDay = format({ weekday: "long" });
const thisYear = format({ month: "short", day: "numeric" });
const otherYear = format({ year: "numeric", month: "short", day: "numeric" });

const midnight = (date: Date) => new Date(date).setHours(0, 0, 0, 0);
export const daysAgo = (at: string, now: Date) => Math.round((midnight(now) - midnight(new Date(at))) / DAY);

/** "4 min" and "Tue" or, in the long form, "4 min ago" and "Tuesday". */
export function age(at: string, now: Date, long = false): string {
  const date = new Date(at);
  const minutes = Math.floor((now.getTime() - date.getTime()) / MINUTE);
  const days = daysAgo(at, now);
  const ago = long ? " ago" : "";
  if (minutes < 1) return long ? "Just now" : "now";
  if (minutes < 60) return `${minutes} min${ago}`;
  if (days < 1) return `${Math.floor(minutes / 60)} h${ago}`;
  if (days === 1 && long) return "Yesterday";
  if (days < 7) return (long ? longDay : shortDay)(date);
  return (date.getFullYear() === now.getFullYear() ? thisYear : otherYear)(date);
}
