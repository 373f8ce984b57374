import { type Brief, type FileVerdict, type NoteLine, type Report, STATE_LABELS, type Task } from "../model.ts";
import { quoted } from "../prompt.ts";
import { carriedLine, originOf } from "./carry.ts";
import { markingClosed } from "./closed.ts";

const VERDICTS: Record<FileVerdict, string> = {
  changed: " (changed)",
  not_changed: " (not changed in git)",
  unknown: "",
};

const blocks = (...parts: (string | false | null)[]) => parts.filter(Boolean).join("\n\n");
const list = (label: string, items: string[]) =>
  items.length > 0 && [label, ...items.map((item) => `- ${carriedLine(item)}`)].join("\n");

function reportText(report: Report): string {
  const { evidence, checks } = report;
  const kind = report.confirmed ? `Report, ${report.status}` : "Unconfirmed: the agent's last message";
  return blocks(
    `**${kind}** (${report.at.slice(0, 10)}, ${report.id})`,
    report.summary && quoted(report.summary),
    list("Did:", report.did),
    list("Decided:", report.decided),
    list("Open:", report.open),
    list(
      "Files:",
      evidence.files.map(({ path, verdict }) => path + VERDICTS[verdict]),
    ),
    list(
      "Commits:",
      evidence.commits.map(({ hash, subject }) => `${hash.slice(0, 8)} ${subject}`),
    ),
    list(
      "Checks:",
      checks.map(({ name, passed }) => `${name}: ${passed ? "passed" : "failed"}`),
    ),
  );
}

/** A brief and its reports as Markdown that is safe to paste into an agent. */
export function briefText(brief: Brief): string {
  const facts = [brief.at.slice(0, 10), brief.branch, brief.id].filter(Boolean).join(", ");
  return blocks(
    `### Brief ${brief.number} (${carriedLine(facts)})`,
    quoted(brief.text),
    list(
      "Attached:",
      brief.attachments.map(({ name, text }) => (text ? `${name}, which shows: ${text}` : name)),
    ),
    ...brief.reports.map(reportText),
    brief.reports.length === 0 && "No report.",
  );
}

/** A whole task as Markdown, for a person or another agent to take over. */
export function handOff({ id, title, state, branch, note, briefs }: Task): string {
  const items = (lines: NoteLine[]) =>
    lines.filter(({ closed }) => !closed).map((line) => `${line.text} [${line.id}, ${originOf(line)}]`);
  return blocks(
    `# ${carriedLine(title)}`,
    carriedLine([STATE_LABELS[state], branch, id].filter(Boolean).join(", ")),
    note.stands && `## Where it stands\n${quoted(note.stands.text)}\n\n[${note.stands.id}, ${originOf(note.stands)}]`,
    note.wentOn && "Work went on after the last report.",
    list("## Open", items(note.open)),
    list("## Decided", items(note.decided)),
    briefs.length > 0 && "## Briefs",
    ...briefs.map(markingClosed(note)).map(briefText),
  );
}
