import { GeneralSettings } from "../preferences/GeneralSettings.tsx";

export function Settings() {
  return (
    <main className="settings">
      <header className="bar">
        <h1>Settings</h1>
      </header>
      <div className="page">
        <GeneralSettings />
      </div>
    </main>
  );
}
