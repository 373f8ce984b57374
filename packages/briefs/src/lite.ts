// The part of the store that every run of the hook may load: no dependency, and no work at import.
export { readJson, writeAtomically, writeJson } from "./disk/files.ts";
export { outcomePath, statePath, supportFolder, supportPaths } from "./disk/paths.ts";
export { isId } from "./ids.ts";
export { briefIdsIn, inert, MARKER, requestSentence } from "./request.ts";
export { hasOutcome, lastSaved } from "./turn/receipts.ts";
