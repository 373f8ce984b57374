import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/sections.css";
import { createRoot } from "react-dom/client";
import { isDesktop } from "./bridge/call.ts";
import { listenForTakes } from "./capture/takes.ts";
import { isMac } from "./commands/keys.ts";
import { listenForCommands } from "./commands/run.ts";
import { App } from "./shell/App.tsx";

document.body.classList.toggle("frameless", isDesktop && isMac);
listenForCommands();
listenForTakes();
createRoot(document.getElementById("app") as HTMLElement).render(<App />);
