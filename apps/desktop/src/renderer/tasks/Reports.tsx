import type { Brief, CheckResult, FileVerdict, NoteLine, Report, ReportStatus } from "@debrief/briefs/model";
import type { ReactNode } from "react";
import { call } from "../bridge/call.ts";
import { Button } from "../controls/Button.tsx";
import { Folded } from "../controls/Folded.tsx";
import { Icon, type IconName } from "../controls/Icon.tsx";
import { attempt } from "../controls/toast.ts";
import { Markdown } from "../text/Markdown.tsx";
import { Time } from "../text/Time.tsx";

const STATUSES: Record<ReportStatus, string> = {
  done: "Done",
  partial: "Partly done",
  blocked: "Blocked",
  question: "Asked a question",
  not_worked: "Only discussed",
};

const VERDICTS: Record<FileVerdict, { icon: IconName; tone: string; words: string; wordsClass: string }> = {
  changed: { icon: "tick", tone: "accent", words: "changed in git", wordsClass: "unseen" },
  not_changed: { icon: "alert", tone: "warn", words: "not changed in git", wordsClass: "flag warn" },
  unknown: { icon: "file", tone: "meta", words: "not checked", wordsClass: "meta" },
};

function Row<Item>({
  title,
  items,
  className,
  children,
}: {
  title: string;
  items: Item[];
  className?: string;
  children(item: Item): ReactNode;
}) {
  return (
    items.length > 0 && (
      <>
        <dt>{title}</dt>
        <dd>
          <ul className={className}>
            <Folded items={items} first={8}>
              {(item, place) => <li key={place}>{children(item)}</li>}
            </Folded>
          </ul>
        </dd>
      </>
    )
  );
}

function File({ path, verdict = "unknown" }: { path: string; verdict?: FileVerdict }) {
  const { icon, tone, words, wordsClass } = VERDICTS[verdict];
  return (
    <>
      <Icon name={icon} className={`s ${tone}`} />
      <code title={words}>{path}</code>
      <span className={wordsClass}>{words}</span>
    </>
  );
}

const Check = ({ name, passed, output }: CheckResult) => (
  <>
    <Icon name={passed ? "tick" : "alert"} className={passed ? "s accent" : "s warn"} />
    <code>{name}</code>
    <span className={passed ? "meta" : "flag warn"}>{passed ? "passed" : "failed"}</span>
    {output && <pre>{output}</pre>}
  </>
);

/** `quiet` leaves out the summary, which the note is showing just above. */
function Outcome({ report, quiet }: { report: Report; quiet?: boolean }) {
  const { status, summary, evidence } = report;
  const verdicts = new Map(evidence.files.map(({ path, verdict }) => [path, verdict]));
  const text = (line: string) => <Markdown text={line} />;
  return (
    <dl className="outcome">
      {report.confirmed && (
        <>
          <dt>Report</dt>
          <dd>
            <span className={status === "blocked" ? "status warn" : "status"}>{STATUSES[status]}</span>{" "}
            <span className="meta">
              · <Time at={report.at} long />
            </span>
            {summary && !quiet && text(summary)}
          </dd>
        </>
      )}
      <Row title="Did" items={report.did} className="said">
        {text}
      </Row>
      <Row title="Decided" items={report.decided} className="said">
        {text}
      </Row>
      <Row title="Open" items={report.open} className="said">
        {text}
      </Row>
      <Row title="Files" items={report.files} className="files">
        {(path) => <File path={path} verdict={verdicts.get(path)} />}
      </Row>
      <Row title="Commits" items={evidence.commits} className="files">
        {({ hash, subject }) => (
          <>
            <code className="meta">{hash.slice(0, 7)}</code>
            <bdi>{subject}</bdi>
          </>
        )}
      </Row>
      <Row title="Checks" items={report.checks} className="files">
        {(check) => <Check {...check} />}
      </Row>
    </dl>
  );
}

function Unconfirmed({ brief, report }: { brief: string; report: Report }) {
  return (
    <div className="unconfirmed">
      <div className="row">
        <h4 className="flag warn">
          Unconfirmed: {report.followUp ? "the agent's message in a later turn" : "the agent's last message"}
        </h4>
        <Button
          look="link"
          className="end"
          title="Let it count as a report"
          onClick={() => attempt(() => call("reports.accept", { brief, report: report.id }))}
        >
          Accept
        </Button>
      </div>
      <Markdown text={report.summary} />
      {report.checks.length + report.evidence.commits.length > 0 && <Outcome report={report} />}
    </div>
  );
}

export function Reports({ brief, stands }: { brief: Brief; stands: NoteLine | null }) {
  return (
    <ol className="reports">
      <Folded items={brief.reports.toReversed()} first={4}>
        {(report) => (
          <li key={report.id}>
            {report.confirmed ? (
              <Outcome report={report} quiet={stands?.id.startsWith(report.id) && !stands.edited} />
            ) : (
              <Unconfirmed brief={brief.id} report={report} />
            )}
          </li>
        )}
      </Folded>
    </ol>
  );
}
