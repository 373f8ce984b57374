import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/sections.css";
import { createRoot } from "react-dom/client";
import { App } from "./shell/App.tsx";

createRoot(document.getElementById("app") as HTMLElement).render(<App />);
