import { GeneralSettings } from "../preferences/GeneralSettings.tsx";
import { AgentSettings } from "./AgentSettings.tsx";

export function Settings() {
  return (
    <main className="settings">
      <header className="bar">
        <h1>Settings</h1>
      </header>
      <div className="page">
        <AgentSettings />
        <GeneralSettings />
      </div>
    </main>
  );
}
