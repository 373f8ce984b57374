import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/overlays.css";
import "./styles/sections.css";
import "./styles/text.css";
import { createRoot } from "react-dom/client";
import { isDesktop } from "./bridge/call.ts";
import { askEarly } from "./bridge/useQuery.ts";
import { listenForTakes } from "./capture/takes.ts";
import { isMac } from "./commands/keys.ts";
import { listenForCommands } from "./commands/run.ts";
import { App } from "./shell/App.tsx";
import { useView } from "./shell/view.ts";
import { pageQuery } from "./tasks/layout.ts";

document.body.classList.toggle("frameless", isDesktop && isMac);
listenForCommands();
listenForTakes();

// Drawing once, with the list in place, is quicker than drawing twice. A slow or failing core is not waited for.
const firstAnswers = Promise.allSettled([
  askEarly("tasks.overview", undefined).then((overview) => useView.setState({ overview })),
  askEarly("tasks.list", pageQuery(useView.getState(), 0)),
]);
Promise.race([firstAnswers, new Promise((resolve) => setTimeout(resolve, 150))]).then(() =>
  createRoot(document.getElementById("app") as HTMLElement).render(<App />),
);
