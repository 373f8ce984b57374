import { Toasts } from "../controls/Toasts.tsx";
import { useToasts } from "../controls/toast.ts";
import { Settings } from "../settings/Settings.tsx";

export function App() {
  const covered = useToasts(({ hosts }) => hosts.length > 0);
  return (
    <>
      <Settings />
      {!covered && <Toasts />}
    </>
  );
}
