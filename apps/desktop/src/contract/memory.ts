import { nothing } from "./method.ts";

export const memoryEvents = {
  "memory.changed": nothing,
};
