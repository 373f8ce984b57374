import { useId, useLayoutEffect } from "react";
import { create } from "zustand";
import { UNDO_MS } from "../../contract/commands.ts";

interface Toast {
  text: string;
  failed?: boolean;
  undo?(): unknown;
  /** The id of what was removed, if that is what `undo` brings back. */
  removed?: string;
}

export const useToasts = create<{ toast?: Toast; hosts: string[] }>(() => ({ hosts: [] }));
let timer: number | undefined;

export function dismissToast() {
  clearTimeout(timer);
  useToasts.setState({ toast: undefined });
}

/** Says what just happened, in place of the last such message. A failure stays until it is dismissed. */
export function toast(text: string, options: Omit<Toast, "text"> = {}) {
  clearTimeout(timer);
  useToasts.setState({ toast: { text, ...options } });
  if (!options.failed) timer = setTimeout(dismissToast, options.undo ? UNDO_MS : 4000);
}

/** Does something that the user asked for, and tells them if it fails. */
export async function attempt<T>(action: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    toast((error as Error).message, { failed: true });
    return undefined;
  }
}

export function undoLast() {
  const undo = useToasts.getState().toast?.undo;
  if (!undo) return;
  dismissToast();
  attempt(undo);
}

/** A modal dialog makes all else inert, so messages show in whichever host was opened last. */
export function useToastHost() {
  const id = useId();
  useLayoutEffect(() => {
    useToasts.setState(({ hosts }) => ({ hosts: [...hosts, id] }));
    return () => useToasts.setState(({ hosts }) => ({ hosts: hosts.filter((host) => host !== id) }));
  }, [id]);
  return useToasts(({ hosts }) => hosts.at(-1) === id);
}
