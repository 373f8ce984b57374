import { useState } from "react";

/** Runs one change of the settings at a time, and keeps its refusal to be shown beside the control. */
export function useChange() {
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  /** Whether it went through. */
  async function change(action: () => Promise<unknown>): Promise<boolean> {
    if (busy) return false;
    setBusy(true);
    setRefusal(undefined);
    try {
      await action();
      return true;
    } catch (error) {
      setRefusal((error as Error).message);
      return false;
    } finally {
      setBusy(false);
    }
  }

  return { change, busy, refusal };
}
