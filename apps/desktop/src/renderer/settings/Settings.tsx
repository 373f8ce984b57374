import { GeneralSettings } from "../preferences/GeneralSettings.tsx";
import { ConnectMemory } from "./ConnectMemory.tsx";

export function Settings() {
  return (
    <main className="settings">
      <header className="bar">
        <h1>Settings</h1>
      </header>
      <div className="page">
        <div className="columns">
          <ConnectMemory />
        </div>
        <GeneralSettings />
      </div>
    </main>
  );
}
