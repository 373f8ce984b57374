import { useQuery } from "../bridge/useQuery.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Time } from "../text/Time.tsx";

export function HookLog({ onClose }: { onClose(): void }) {
  const { data: decisions, error } = useQuery("doctor.log", undefined, ["memory.changed", "window.focused"]);
  return (
    <Dialog title="The hook's latest decisions" className="wide" onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long log must scroll by keyboard */}
      <div className="dialog-body" tabIndex={0}>
        {error && <Notice>{error}</Notice>}
        {decisions?.length === 0 && (
          <p className="meta">
            Nothing yet. If you have pasted a brief, the hook never saw it: run Doctor's full check.
          </p>
        )}
        <ol className="decisions">
          {decisions?.map(({ at, agent, session, moment, briefs, decision }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a decision has no id, and its row has no state
            <li key={index}>
              <Time at={at} long />
              <span>{decision}</span>
              <code className="meta">{[agent, moment, `session ${session.slice(0, 8)}`, ...briefs].join(" · ")}</code>
            </li>
          ))}
        </ol>
      </div>
    </Dialog>
  );
}
