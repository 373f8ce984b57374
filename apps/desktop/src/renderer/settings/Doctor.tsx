import { useState } from "react";
import { problemCount } from "../../contract/settings-words.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Section, Setting } from "../controls/Setting.tsx";
import { WithPaths } from "../text/Path.tsx";
import { HookLog } from "./HookLog.tsx";
import { runFullCheck, type useDoctor } from "./useDoctor.ts";

type Props = { doctor: ReturnType<typeof useDoctor> };

export function DoctorNotice({ doctor: { problems, failure, repairing, repair } }: Props) {
  if (problems.length === 0) return failure && <Notice title="Doctor could not finish">{failure}</Notice>;
  const action = problems.some(({ repairable }) => repairable) && (
    <Button onClick={repair}>{repairing ? "Repairing…" : "Repair"}</Button>
  );
  return (
    <Notice title={`Doctor found ${problemCount(problems)}`} action={action}>
      <ul className="problems">
        {problems.map(({ message }) => (
          <li key={message}>
            <WithPaths text={message} />
          </li>
        ))}
      </ul>
      {failure && <b>{failure}</b>}
    </Notice>
  );
}

const bringIntoView = (results: HTMLElement | null) => void results?.scrollIntoView({ block: "nearest" });

export function Doctor({ doctor: { problems, passed, checking } }: Props) {
  const [logOpen, setLogOpen] = useState(false);
  return (
    <Section title="Doctor" about="Finds what keeps agents from reporting, and repairs what is Debrief's.">
      <Setting title="Full check" detail="Tries the hook and the server on a test brief that leaves no trace.">
        <Button aria-label="Run the full check" onClick={runFullCheck}>
          {checking ? "Running…" : "Run"}
        </Button>
      </Setting>
      <div role="status">
        {passed && (
          <ul className="hook-options results" ref={bringIntoView}>
            {passed.map((line) => (
              <li key={line} className="row">
                <Icon name="tick" className="s accent" />
                {line}
              </li>
            ))}
            <li className={problems.length > 0 ? "row warn" : "row"}>
              <Icon name={problems.length > 0 ? "alert" : "tick"} className={problems.length > 0 ? "s" : "s accent"} />
              Doctor found {problemCount(problems)}
              {problems.length > 0 && ", shown at the top of this page"}.
            </li>
          </ul>
        )}
      </div>
      <Setting title="Why was it not asked?" detail="What the hook decided in recent turns. It keeps no prompts.">
        <Button onClick={() => setLogOpen(true)}>Show log</Button>
      </Setting>
      {logOpen && <HookLog onClose={() => setLogOpen(false)} />}
    </Section>
  );
}
