// What a brief's turn needs: writing to the store, without the catalog or any library.
export { askGit, type Checkout, checkoutOf, worktreesOf } from "./git/checkout.ts";
export { REPOSITORY_VARIABLES } from "./git/environment.ts";
export { changedSince, type Look, lookAt } from "./git/look.ts";
export { parseStatus, STATUS_ARGS, type TurnEnd } from "./git/status.ts";
export * from "./lite.ts";
export { locateBrief, ringBell } from "./records/write.ts";
export { parseReport } from "./report-markdown.ts";
export { findSecrets, maskSecrets } from "./secrets.ts";
export { syncsByItself } from "./sync/request.ts";
export { deliver, withdrawDelivery } from "./turn/deliver.ts";
export { takeOutcome } from "./turn/inbox.ts";
export { arrivalOf } from "./turn/receipts.ts";
export { keepAnswer, recordChecks, saveReport } from "./turn/reports.ts";
