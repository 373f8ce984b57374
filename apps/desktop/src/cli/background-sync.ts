// The entry of `debrief-sync.cjs`, which any writer starts when a remote syncs automatically.
import { syncWhileWanted } from "@debrief/briefs";
import { openStore } from "./memory.ts";

// Nobody asked for this sync, so neither git nor ssh may open a dialog for a password.
Object.assign(process.env, { GIT_ASKPASS: "", SSH_ASKPASS_REQUIRE: "never" });
void syncWhileWanted(openStore());
