import { count } from "@debrief/briefs/model";
import type { ConnectionPreview, ShownChange } from "../../contract/settings.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Icon } from "../controls/Icon.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Path } from "../text/Path.tsx";

const TONES: Record<string, string> = { "+": "added", "-": "removed", "@": "gap" };
function Diff({ change: { path, diff } }: { change: ShownChange }) {
  // The first two lines name the file, and the third opens the first hunk.
  const lines = diff.split("\n").slice(3);
  return (
    <figure className="diff">
      <figcaption>
        <Path path={path} />
      </figcaption>
      <pre>
        {lines.map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines have no identity but their place
          <span key={index} className={TONES[line.charAt(0)]}>
            {line.startsWith("@") ? "⋯" : line}
          </span>
        ))}
      </pre>
    </figure>
  );
}

function AgentChanges({ preview, open }: { preview: ConnectionPreview; open: boolean }) {
  const { name, connecting, changes, refusal } = preview;
  const files = count(changes.length, "file");
  return (
    <details className="changes" open={open}>
      <summary className="row">
        <Icon name="right" />
        <b>{name}</b>
        <span className="meta">
          {refusal ? "Cannot be changed" : `${connecting ? "Connecting" : "Disconnecting"} changes ${files}`}
        </span>
      </summary>
      {refusal && <Notice>{refusal}</Notice>}
      {changes.map((change) => (
        <Diff key={change.path} change={change} />
      ))}
    </details>
  );
}

/** What each agent's switch would do to its files. */
export function Changes() {
  const { data, error } = useQuery("agents.preview", undefined, ["settings.changed"]);
  if (error) return <Notice>{error}</Notice>;
  if (!data) return <p className="meta">Reading the agents' files…</p>;
  return data.map((preview, index) => <AgentChanges key={preview.id} preview={preview} open={index === 0} />);
}
