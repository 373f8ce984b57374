import { create } from "zustand";
import { call } from "../bridge/call.ts";

const useUserHome = create(() => "");
call("app.about").then(
  ({ userHome }) => useUserHome.setState(userHome, true),
  () => {},
);

/** A path on this machine, with `~` for the home folder. */
export function Path({ path, className }: { path: string; className?: string }) {
  const home = useUserHome();
  const inHome = home !== "" && `${path}/`.startsWith(`${home}/`);
  return (
    <code className={className} title={path}>
      {inHome ? `~${path.slice(home.length)}` : path}
    </code>
  );
}

/** A message that names paths, with `~` for the home folder. */
export function WithPaths({ text }: { text: string }) {
  const home = useUserHome();
  return home ? ` ${text}`.replaceAll(` ${home}/`, " ~/").slice(1) : text;
}
