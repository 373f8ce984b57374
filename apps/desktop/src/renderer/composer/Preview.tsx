import { count } from "@debrief/briefs/model";
import { useState } from "react";
import { Icon } from "../controls/Icon.tsx";

/** Four bytes to a token is near enough for prose and code, and for CJK too. */
const roughTokens = (text: string) => Number((new Blob([text]).size / 4).toPrecision(2));

export function Preview({ prompt }: { prompt?: string }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="preview" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="row">
        <Icon name="right" />
        <span>
          What the agent will get
          {prompt && <span className="meta"> · about {count(roughTokens(prompt), "token")}</span>}
        </span>
      </summary>
      {open && <pre>{prompt}</pre>}
    </details>
  );
}
