import { useEffect, useState } from "react";
import type { RecordingView } from "../../contract/capture.ts";
import { call, on } from "../bridge/call.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";

function Level() {
  const [level, setLevel] = useState(0);
  useEffect(() => on("capture.level", setLevel), []);
  return <meter aria-label="Input level" value={level} />;
}

function status({ phase, microphone }: RecordingView) {
  if (phase === "finishing") return "Finishing…";
  return { opening: "Starting…", open: "Listening", off: "Marking only" }[microphone];
}

function hint({ phase, canBrowse, microphone }: RecordingView) {
  if (phase === "finishing") return "Turning the last words and crops into text.";
  if (phase === "browsing")
    return canBrowse ? "Scroll or switch windows, then choose Mark." : "Say what you want done.";
  return microphone === "off"
    ? ""
    : "Talk, and rest the pointer on what you mean. Drag to mark a region, or use the arrow keys and Space.";
}

const clock = (ms: number) => new Date(ms).toISOString().slice(15, 19);

export function Bar({ view }: { view: RecordingView }) {
  const { phase, microphone, marks, problems } = view;
  const finishing = phase === "finishing";
  return (
    <section className="recording-bar" aria-label="Recording">
      <div className="row">
        <Icon name="mic" className={microphone === "open" ? "accent" : "meta"} />
        <b role="status">{status(view)}</b>
        {microphone !== "off" && !finishing && <Level />}
        <span className="meta">
          {clock(Date.now() - view.startedAt)} · {marks.length} {marks.length === 1 ? "mark" : "marks"}
        </span>
        <span className="end" />
        {view.canBrowse && !finishing && (
          <Button onClick={() => call("capture.browse", phase === "marking")}>
            {phase === "browsing" ? "Mark" : "Use the screen"}
          </Button>
        )}
        <Button onClick={() => call("capture.discard")}>Discard {!finishing && <kbd>Esc</kbd>}</Button>
        <Button look="btn primary" disabled={finishing} onClick={() => call("capture.finish")}>
          Done
        </Button>
      </div>
      <p className="clip" dir="auto">
        {view.lastWords || (problems.length === 0 && hint(view))}
      </p>
      <p className="warn" role="alert">
        {problems.at(-1)}
      </p>
    </section>
  );
}
