import type { Memory } from "@debrief/briefs";
import type { Emit } from "../contract/index.ts";

/** What every handler of the core is given. */
export interface Core {
  /** The support folder. */
  home: string;
  memory: Memory;
  emit: Emit;
}
