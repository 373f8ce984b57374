// The entry of `debrief-sync.cjs`, which any writer starts when a remote syncs automatically.
import { syncWhileWanted } from "@debrief/briefs";
import { openStore } from "./memory.ts";

void syncWhileWanted(openStore());
