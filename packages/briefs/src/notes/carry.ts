// A note and rules as text for an agent. Each item is one inert line, so none can pass for a heading or a request.
import { LIMITS, type NoteLine, type Rule, type Task } from "../model.ts";
import { inert } from "../request.ts";
import { clip, oneLine } from "./text.ts";

export const carriedLine = (text: string) => inert(oneLine(text));

export const originOf = ({ brief, edited }: NoteLine) =>
  brief ? `brief ${brief.number}${edited ? ", edited by the user" : ""}` : "added by the user";

const WENT_ON = "Work went on after the last report, so this may be behind the code.";
const OPEN = "Open (pass the ids of finished or overturned lines in `closes`):";
const DECIDED = "Decided:";

/** Within `budget` characters: where it stands, then what is open, then the newest decisions. Empty if all are. */
export function noteText({ id, title, note }: Pick<Task, "id" | "title" | "note">, budget = LIMITS.noteChars): string {
  const live = (lines: NoteLine[]) => lines.filter(({ closed }) => !closed);
  const sections = [
    [OPEN, live(note.open)],
    [DECIDED, live(note.decided)],
  ] as const;
  if (!note.stands && !note.wentOn && sections.every(([, lines]) => lines.length === 0)) return "";

  function render(room: number, lineLimit: number): string[] {
    const shown = (text: string, limit: number) => clip(carriedLine(text.slice(0, limit * 4)), limit);
    const rows = [`Note of task ${id}, "${shown(title, 100)}", from earlier reports:`];
    if (note.stands) rows.push(`Where it stands (${originOf(note.stands)}): ${shown(note.stands.text, lineLimit * 2)}`);
    if (note.wentOn) rows.push(WENT_ON);
    let used = rows.join("\n").length;
    for (const [heading, lines] of sections) {
      for (const [place, line] of lines.entries()) {
        const row = `${place ? "" : `${heading}\n`}- ${shown(line.text, lineLimit)} [${line.id}, ${originOf(line)}]`;
        used += row.length + 1;
        if (used > room) return rows;
        rows.push(row);
      }
    }
    return rows;
  }

  const whole = render(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY).join("\n");
  if (whole.length <= budget) return whole;
  const rest = `This note is shortened. For all of it, call get_task with id ${id}, or run \`debrief show ${id}\`.`;
  return [...render(budget - rest.length - 1, Math.floor(budget / 10)), rest].join("\n");
}

export const allRulesText = (texts: string[]) =>
  texts.length ? ["Rules of this project:", ...texts.map((text) => `- ${carriedLine(text)}`)].join("\n") : "";

/** The accepted rules. Adding one past the limit is refused; where linked projects pass it, the oldest are carried. */
export function rulesText(rules: Rule[]): string {
  const texts = rules.filter(({ accepted }) => accepted).map(({ text }) => text);
  while (allRulesText(texts).length > LIMITS.rulesChars) texts.pop();
  return allRulesText(texts);
}
