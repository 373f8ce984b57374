import "@fontsource-variable/inter";
import "../styles/base.css";
import "../styles/controls.css";
import "./recording.css";
import { useEffect } from "react";
import { createRoot } from "react-dom/client";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Bar } from "./Bar.tsx";
import { listen } from "./microphone.ts";
import { Overlay } from "./Overlay.tsx";

const still = new URLSearchParams(location.search).get("still");

/** A display's still with the bar on it or, in the window that holds the microphone, the bar alone. */
function Recording() {
  const { data: view } = useQuery("capture.view", undefined, ["capture.changed"]);
  const listening = !still && view?.microphone !== "off" && (view?.phase === "marking" || view?.phase === "browsing");
  useEffect(() => (listening ? listen() : undefined), [listening]);

  return (
    <main className="recording">
      <h1 className="unseen">Point and talk</h1>
      {still && <Overlay still={Number(still)} marks={view?.marks ?? []} />}
      {view && <Bar view={view} />}
    </main>
  );
}

// Esc is also a global shortcut while recording, but some desktops grant none.
addEventListener("keydown", ({ key, target, repeat }) => {
  if (key === "Escape") call("capture.discard");
  if (key === "Enter" && target === document.body && !repeat) call("capture.finish");
});
createRoot(document.getElementById("app") as HTMLElement).render(<Recording />);
