export { syncWhileWanted } from "./background.ts";
export { needsPreview, previewSync } from "./preview.ts";
export { choiceAt, forgetRemote, listChoices, listRemotes, remoteId, remoteUrl, shownUrl } from "./remotes.ts";
export { requestSync, SYNC_SCRIPT } from "./request.ts";
export { agreeToSync, syncRemote } from "./sync.ts";
