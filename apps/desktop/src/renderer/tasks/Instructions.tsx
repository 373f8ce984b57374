import { count } from "@debrief/briefs/model";
import type { LoadedInstructions } from "@debrief/hook/model";
import { Icon } from "../controls/Icon.tsx";
import { Path } from "../text/Path.tsx";

/** The instruction files, such as CLAUDE.md, that the agent had loaded. */
export function Instructions({ files }: { files: LoadedInstructions[] | undefined }) {
  if (!files?.length) return null;
  return (
    <details className="instructions">
      <summary className="quiet">
        <Icon name="right" className="s" />
        {count(files.length, "instruction file")} loaded
      </summary>
      <ul className="files">
        {files.map(({ path, scope, reason }) => (
          <li key={path}>
            <Path path={path} />
            <span className="meta">{[scope, reason.replaceAll("_", " ")].filter(Boolean).join(" · ")}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
