import type { PathPurpose } from "../../contract/window.ts";
import { call, isDesktop } from "../bridge/call.ts";
import { showDialog } from "./view.ts";

/** Asks with the system's dialog or, in a browser, for a typed path on the machine that serves the page. */
export async function askPath(purpose: PathPurpose, onPath: (path: string) => Promise<unknown>) {
  if (!isDesktop) return showDialog({ kind: "typePath", purpose, onPath });
  const path = await call("path.pick", purpose);
  if (path) await onPath(path);
}
