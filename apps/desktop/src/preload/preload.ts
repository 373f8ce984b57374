import { contextBridge, ipcRenderer } from "electron";
import { CALL_CHANNEL, EVENT_CHANNEL } from "../contract/channels.ts";
import type { Bridge } from "../contract/method.ts";

contextBridge.exposeInMainWorld("debrief", {
  call: (method, input) => ipcRenderer.invoke(CALL_CHANNEL, method, input),
  subscribe: (listener) => void ipcRenderer.on(EVENT_CHANNEL, (_, announcement) => listener(announcement)),
} satisfies Bridge);
