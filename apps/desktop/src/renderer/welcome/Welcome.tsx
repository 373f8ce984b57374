import "./welcome.css";
import { keysOf } from "../commands/action.ts";
import { compose } from "../composer/draft.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Keys } from "../controls/Keys.tsx";
import { Section } from "../controls/Setting.tsx";
import { Offers } from "../projects/Offers.tsx";
import { ConnectMemory } from "../settings/ConnectMemory.tsx";
import { useProjects } from "../shell/view.ts";

/** Shown until there is a task. */
export function Welcome() {
  const projects = useProjects();
  return (
    <main className="settings welcome">
      <div className="bar" />
      <div className="page">
        <header>
          <h1>Welcome to Debrief</h1>
          <p>You write a brief, your coding agent reports back, and the next brief carries what it learned.</p>
        </header>
        <ol className="columns">
          <li>
            <span className="step">Step 1</span>
            <ConnectMemory firstRun />
          </li>
          <li>
            <span className="step">Step 2</span>
            <Section title="Pick a project" about="The folder that your agent works in.">
              {projects.map(({ id, name }) => (
                <p key={id} className="folder-row">
                  <Icon name="tick" className="accent" />
                  <b className="clip" dir="auto">
                    {name}
                  </b>
                </p>
              ))}
              <Offers onAdded={(project) => compose({ project })} />
            </Section>
            <span className="step">Step 3</span>
            <Section title="Write a brief" about="Copy it and paste it into your agent. Its report shows up here.">
              <Button look="btn primary" onClick={() => compose()}>
                Write your first brief
                <Keys keys={keysOf("compose")} />
              </Button>
            </Section>
          </li>
        </ol>
      </div>
    </main>
  );
}
