// The part of the store that every run of the hook may load: no dependency, and no work at import.
export { listFolder, makeFolder, readJson, removePath, statOf, writeAtomically, writeJson } from "./disk/files.ts";
export { isRunning, withLock } from "./disk/lock.ts";
export { outcomePath, statePath, supportFolder, supportPaths } from "./disk/paths.ts";
export { derivedId, digest, isId } from "./ids.ts";
export { briefIdsIn, inert, MARKER, requestSentence } from "./request.ts";
export { hasOutcome, lastSaved, receiptPath } from "./turn/receipts.ts";
