import { useRef, useState } from "react";

/** Runs changes of the settings one after another, and keeps the last refusal to be shown beside the controls. */
export function useChange() {
  const [waiting, setWaiting] = useState(0);
  const [refusal, setRefusal] = useState<string>();
  const last = useRef<Promise<unknown>>(undefined);

  /** Whether it went through. */
  async function change(action: () => Promise<unknown>): Promise<boolean> {
    setWaiting((count) => count + 1);
    setRefusal(undefined);
    const turn = Promise.allSettled([last.current]).then(action);
    last.current = turn;
    try {
      await turn;
      return true;
    } catch (error) {
      setRefusal((error as Error).message);
      return false;
    } finally {
      setWaiting((count) => count - 1);
    }
  }

  return { change, busy: waiting > 0, refusal };
}
