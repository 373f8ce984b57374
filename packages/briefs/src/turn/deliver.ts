import { checkoutOf } from "../git/checkout.ts";
import { lookAt } from "../git/look.ts";
import { taskStartedBy } from "../ids.ts";
import { LIMITS } from "../model.ts";
import { findPlace, settlePlace } from "../places.ts";
import { wordsIn } from "../prompt.ts";
import { addRecord, addTombstone, locateBrief, type Owner } from "../records/write.ts";
import { openInbox } from "./inbox.ts";
import { arrivalOf, writeReceipt } from "./receipts.ts";

export interface Arrival {
  brief: string;
  agent: string;
  session: string;
  /** The agent's working folder. */
  folder: string;
  prompt: string;
  /** The work was done before the brief was filed, so a look at the repository now would prove nothing. */
  late?: boolean;
}

/** Stands in for a brief from another machine, under a name of its own so that the original can still arrive by sync. */
function adopt(home: string, { brief, folder, prompt }: Arrival, branch: string | null): Owner {
  const owner = { project: settlePlace(home, findPlace(home, folder)), owner: brief };
  const text = wordsIn(prompt, brief).slice(0, LIMITS.briefBytes);
  addRecord(home, owner, {
    kind: "brief",
    task: taskStartedBy(brief),
    source: "adopted",
    branch,
    attachments: [],
    text,
  });
  return owner;
}

/** Records that a brief reached an agent, and returns the delivery's id. Nothing if the brief was deleted, and so wants no report. */
export function deliver(home: string, arrival: Arrival): string | undefined {
  const { brief, agent, session, folder } = arrival;
  const found = locateBrief(home, brief);
  if (found === "deleted") return undefined;
  const { branch } = checkoutOf(folder);
  const owner = found ?? adopt(home, arrival, branch);
  // Within one session, evidence counts from the brief's first arrival.
  if (arrivalOf(home, brief)?.session !== session) {
    writeReceipt(home, brief, "arrival", { agent, session, folder, look: arrival.late ? null : lookAt(folder) });
  }
  openInbox(home, brief);
  return addRecord(home, owner, { kind: "delivery", agent, session, branch });
}

/** For a prompt that was taken back before the agent saw it. */
export function withdrawDelivery(home: string, { brief, delivery }: { brief: string; delivery: string }): void {
  const owner = locateBrief(home, brief);
  if (typeof owner === "object") addTombstone(home, owner, delivery);
}
