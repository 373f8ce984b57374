import type { Announcement, Bridge } from "../../contract/method.ts";

const STOPPED =
  "`debrief serve` has stopped. Start it again and open the address that it prints. What was saved is safe.";

/** The contract over HTTP. The token travels in the page's own query string. */
export const httpBridge: Bridge = {
  async call(method, input) {
    const request = { method: "POST", body: JSON.stringify({ method, input }) };
    const response = await fetch(`/call${location.search}`, request).catch(() => undefined);
    if (!response) return { error: STOPPED };
    return response.ok ? response.json() : { error: await response.text() };
  },
  subscribe(listener) {
    // A browser opens six connections to a server at most, so one tab holds the stream and tells the others.
    const address = `/events${location.search}`;
    const tabs = new BroadcastChannel(address);
    tabs.onmessage = ({ data }) => listener(data);
    function tell(announcement: Announcement) {
      listener(announcement);
      tabs.postMessage(announcement);
    }
    navigator.locks.request(address, () => {
      const stream = new EventSource(address);
      stream.onmessage = ({ data }) => tell(JSON.parse(data));
      // Whatever happened while the stream was down went unheard, and asking again also shows when the server is gone.
      stream.onopen = stream.onerror = () => tell({ event: "memory.changed" });
      return new Promise(() => {});
    });
    addEventListener("focus", () => listener({ event: "window.focused" }));
  },
};
