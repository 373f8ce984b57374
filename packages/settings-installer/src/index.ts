export { claudePaths } from "./agents/claude.ts";
export { agents } from "./agents/index.ts";
export { previewConnection, setConnected } from "./connect.ts";
export { diffOf } from "./diff.ts";
export { type Inspection, inspectConnection } from "./inspect.ts";
export { type KnownConnection, ledgerPath, readLedger } from "./ledger.ts";
export type * from "./model.ts";
export { filesOf } from "./plan.ts";
export { ConfigRefusal, onFile } from "./refusal.ts";
