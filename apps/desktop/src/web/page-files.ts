// The built renderer, as both the app's own scheme and `debrief serve` hand it out.
import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

export const SAFE_HEADERS = {
  "content-security-policy": POLICY.join("; "),
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
};

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
};

export function pageFile(pathname: string) {
  const name = pathname === "/" ? "/index.html" : pathname;
  const type = TYPES[extname(name)];
  if (!type || !/^(\/\w[\w.-]*)+$/.test(name)) return undefined;
  const path = join(import.meta.dirname, "../renderer", name);
  return existsSync(path)
    ? { body: readFileSync(path), headers: { ...SAFE_HEADERS, "content-type": type } }
    : undefined;
}
