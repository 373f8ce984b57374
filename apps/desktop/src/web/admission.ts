import { timingSafeEqual } from "node:crypto";

interface Caller {
  host?: string;
  origin?: string;
  url: URL;
}

// Any port: a tunnel may arrive from another one. It is the name that a rebinding attack cannot fake.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Why a request is turned away, or nothing if it may pass. */
export function refusalFor({ host = "", origin, url }: Caller, token: string): string | undefined {
  if (!LOOPBACK_HOST.test(host)) return "Debrief answers only at 127.0.0.1 and localhost.";
  if (origin !== undefined && origin !== `http://${host}`) return "Debrief answers only its own page.";
  // Scripts, styles and fonts are the same for everyone, and the browser asks for them without the token.
  if (url.pathname.startsWith("/assets/")) return undefined;
  const [given, expected] = [Buffer.from(url.searchParams.get("token") ?? ""), Buffer.from(token)];
  if (given.length === expected.length && timingSafeEqual(given, expected)) return undefined;
  return "This address lacks the token of this run. Open the whole address that `debrief serve` printed.";
}
