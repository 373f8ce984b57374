import type { Emit } from "../../contract/index.ts";

/** Tells the page how far a long job has come, from 0 to 1. */
export const progressOf = (doing: string, emit: Emit) => (share: number) =>
  emit("memory.progress", share < 1 ? { doing, share } : null);
