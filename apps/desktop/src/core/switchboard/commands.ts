import { Refusal } from "@debrief/briefs/model";
import { CHECKS_SECONDS, type Check, type Formatter } from "@debrief/hook";
import type { TypedCheck } from "../../contract/hooks.ts";

const LONGEST = 4000;

const refusal = (cause: string) => new Refusal(`${cause}. Nothing was changed.`);

export function filledIn(what: string, typed = ""): string {
  if (!typed.trim()) throw refusal(`${what} cannot be empty`);
  if (typed.length > LONGEST) throw refusal(`${what} is over the limit of ${LONGEST} characters`);
  return typed.trim();
}

function globFrom(typed: string | undefined): string {
  const glob = filledIn("A glob", typed);
  if (/^([/\\~]|\w:)|(^|[/\\])\.\.([/\\]|$)/.test(glob))
    throw refusal("A glob is a path inside the project, such as docs/**");
  return glob;
}

export function checkFrom({ changed, run, seconds, when, everyTurn }: TypedCheck): Check {
  const applies = { when: when === undefined ? undefined : globFrom(when), everyTurn };
  if (run === undefined) return { changed: globFrom(changed), ...applies };
  if (seconds !== undefined && !(seconds >= 1 && seconds <= CHECKS_SECONDS)) {
    throw refusal(`A time limit is from 1 to ${CHECKS_SECONDS} seconds`);
  }
  return { run: filledIn("A command", run), seconds, ...applies };
}

/** Takes endings as people type them: `ts, .tsx *.css`. */
export const formatterFrom = ({ command, extensions }: Formatter): Formatter => ({
  command: filledIn("A command", command),
  extensions: (extensions.join(" ").match(/[^\s,]+/g) ?? []).map((ending) => ending.replace(/^\*?\.?/, ".")),
});
