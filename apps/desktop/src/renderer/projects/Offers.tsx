import "./projects.css";
import type { Input } from "../../contract/index.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Folded } from "../controls/Folded.tsx";
import { Icon } from "../controls/Icon.tsx";
import { attempt } from "../controls/toast.ts";
import { askPath } from "../shell/askPath.ts";
import { Path } from "../text/Path.tsx";

/** The folders that Claude Code already knows, and a way to pick any other. */
export function Offers({ onAdded }: { onAdded(project: string): unknown }) {
  const { data: offers = [] } = useQuery("projects.offers", undefined);
  const add = async (choice: Input<"projects.add">) => onAdded(await call("projects.add", choice));
  return (
    <div className="offers">
      {offers.length > 0 && (
        <ul aria-label="Folders that Claude Code knows">
          <Folded items={offers} first={5}>
            {({ id, name, path }) => (
              <li key={id}>
                <button type="button" className="folder-row" onClick={() => attempt(() => add({ offer: id }))}>
                  <Icon name="folder" className="meta" />
                  <b className="clip" dir="auto">
                    {name}
                  </b>
                  <Path className="meta clip" path={path} />
                  <Icon name="plus" className="s accent end" />
                </button>
              </li>
            )}
          </Folded>
        </ul>
      )}
      <Button icon="folder" data-autofocus onClick={() => attempt(() => askPath("project", (path) => add({ path })))}>
        Choose a folder…
      </Button>
    </div>
  );
}
