import { useEffect } from "react";
import { create } from "zustand";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { showSettings } from "../shell/view.ts";
import { ON_ANY_CHANGE } from "./refresh.ts";
import { useChange } from "./useChange.ts";

/** How often the user has asked for a full check since Settings was opened. */
const useFullChecks = create(() => 0);

export function runFullCheck() {
  showSettings();
  useFullChecks.setState((count) => count + 1, true);
}

/** Doctor reads the files whenever they change. It starts programs only once the user has asked for a full check. */
export function useDoctor() {
  const run = useFullChecks();
  const thorough = run > 0;
  useEffect(() => () => useFullChecks.setState(0, true), []);
  const { data, error, stale } = useQuery("doctor.examine", { run }, thorough ? ["settings.changed"] : ON_ANY_CHANGE);
  const { change, busy, refusal } = useChange();
  return {
    problems: data?.problems ?? [],
    passed: thorough && !stale ? data?.passed : undefined,
    failure: refusal ?? error,
    checking: thorough && stale,
    repairing: busy,
    repair: () => change(() => call("doctor.repair", { thorough })),
  };
}
