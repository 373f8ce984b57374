import type { Bridge } from "../../contract/method.ts";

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
    const stream = new EventSource(`/events${location.search}`);
    stream.onmessage = ({ data }) => listener(JSON.parse(data));
    // Whatever happened while the stream was down went unheard, and asking again also shows when the server is gone.
    stream.onopen = stream.onerror = () => listener({ event: "memory.changed" });
    addEventListener("focus", () => listener({ event: "window.focused" }));
  },
};
