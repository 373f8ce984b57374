const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

// Building an `Intl.DateTimeFormat` costs more than drawing the whole list.
const DAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

const midnight = (date: Date) => new Date(date).setHours(0, 0, 0, 0);
const daysAgo = (at: string, now: Date) => Math.round((midnight(now) - midnight(new Date(at))) / DAY);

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
  const [weekday = "", month, , year] = date.toDateString().split(" ");
  if (days < 7) return (long && DAYS[date.getDay()]) || weekday;
  return `${month} ${date.getDate()}${date.getFullYear() === now.getFullYear() ? "" : `, ${year}`}`;
}
