import { useCallback, useEffect, useRef, useState } from "react";
import type { EventName, Input, MethodName, Result } from "../../contract/index.ts";
import { type Arguments, call, on } from "./call.ts";

interface Answer<Data> {
  key?: string;
  data?: Data;
  error?: string;
}

/**
 * A call's result, asked again when its input changes or one of `refreshOn` is heard. The last result stays until the
 * next arrives, with `stale` set if it was for another input. One call is out at a time, so typing builds no queue.
 */
export function useQuery<Name extends MethodName>(
  method: Name,
  input: Input<Name>,
  refreshOn: EventName[] = ["memory.changed", "window.focused"],
) {
  const key = JSON.stringify([method, input]);
  const [answer, setAnswer] = useState<Answer<Result<Name>>>({});
  const state = useRef({ key, method, input, asking: false, wanted: false }).current;

  const refresh = useCallback(async () => {
    state.wanted = true;
    if (state.asking) return;
    state.asking = true;
    while (state.wanted) {
      state.wanted = false;
      const { key } = state;
      await call(state.method, ...([state.input] as Arguments<Name>)).then(
        (data) => setAnswer({ key, data }),
        (error: Error) =>
          setAnswer((last) => ({ key, data: last.key === key ? last.data : undefined, error: error.message })),
      );
    }
    state.asking = false;
  }, [state]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for the method and its input
  useEffect(() => {
    Object.assign(state, { key, method, input });
    refresh();
  }, [key]);

  const events = refreshOn.join(" ");
  useEffect(() => {
    const stops = events.split(" ").map((event) => on(event as EventName, refresh));
    return () => {
      for (const stop of stops) stop();
    };
  }, [events, refresh]);

  return { data: answer.data, error: answer.error, stale: answer.key !== key, refresh };
}
