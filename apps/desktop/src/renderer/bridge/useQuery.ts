import { useCallback, useEffect, useRef, useState } from "react";
import type { EventName, Input, MethodName, Result } from "../../contract/index.ts";
import { type Arguments, call, on } from "./call.ts";

interface Answer<Data> {
  key?: string;
  data?: Data;
  error?: string;
}

const early = new Map<string, Answer<unknown>>();
const keyOf = (method: MethodName, input: unknown) => JSON.stringify([method, input]);

/** Asks before anything is drawn, so that the first `useQuery` of the same question starts with its answer. */
export async function askEarly<Name extends MethodName>(method: Name, input: Input<Name>) {
  const key = keyOf(method, input);
  const data = await call(method, ...([input] as Arguments<Name>));
  early.set(key, { key, data });
  return data;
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
  const key = keyOf(method, input);
  const [answer, setAnswer] = useState(() => (early.get(key) ?? {}) as Answer<Result<Name>>);
  const state = useRef({ key, method, input, asking: false, wanted: false }).current;

  const refresh = useCallback(async () => {
    state.wanted = true;
    if (state.asking) return;
    state.asking = true;
    while (state.wanted) {
      state.wanted = false;
      const { key } = state;
      await call(state.method, ...([state.input] as Arguments<Name>)).then(
        (data) => {
          early.delete(key);
          setAnswer({ key, data });
        },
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
