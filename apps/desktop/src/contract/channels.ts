export const CALL_CHANNEL = "debrief:call";
export const EVENT_CHANNEL = "debrief:event";

/** The app prints this once it has a window, for the `debrief` command that started it. */
export const OPENED = "Debrief is open.";
