// Pieces of screens with known text, drawn by Chromium, for scoring the text reader.
import { chromium } from "@playwright/test";
import { PNG } from "pngjs";
import type { Machine } from "./machine.ts";
import { chromiumProgram } from "./window.ts";

const TEXTS = [
  "export async function mergeGuestCart(userId: string) {\n  const guest = await carts.findBySession(session.id);\n  if (!guest || guest.items.length === 0) return null;",
  "TypeError: Cannot read properties of undefined (reading 'price')\n    at computeTotal (src/cart/total.ts:42:17)\n    at async Checkout.submit (src/checkout.tsx:118:5)",
  'def load_settings(path, retries=3):\n    with open(path, encoding="utf-8") as handle:\n        return json.load(handle)["max_retry_count"]',
  "error[E0382]: borrow of moved value: config\nnpm ERR! code ERESOLVE unable to resolve dependency tree\nFAIL tests/coupon.test.js expected 200 but received 404",
  "SELECT order_id, SUM(amount) AS total FROM payments\nWHERE status = 'refunded' AND created_at > now()\nGROUP BY order_id ORDER BY total DESC LIMIT 25;",
  "Payment failed: your card was declined (code 4012).\nThe coupon SPRING25 expired on March 31.\nPOST /api/v2/checkout returned 500 Internal Server Error",
  'func (s *Server) handleOrder(w http.ResponseWriter, r *http.Request) {\n    if err := s.queue.Push(ctx, order); err != nil {\n        log.Printf("push failed: %v", err)',
  "Traceback (most recent call last):\n  File /srv/billing/invoice.py, line 87, in render_pdf\nKeyError: 'tax_rate' while loading invoice 20391",
];

const LOOKS = [
  { font: "13px 'DejaVu Sans Mono'", page: "#1e1e1e", inks: ["#d4d4d4", "#569cd6", "#ce9178", "#6a9955"], scale: 1 },
  { font: "14px 'Liberation Mono'", page: "#ffffff", inks: ["#1f2328", "#cf222e", "#0a3069", "#6e7781"], scale: 1 },
  { font: "12px 'Noto Mono'", page: "#282c34", inks: ["#abb2bf", "#e06c75", "#98c379"], scale: 2 },
  { font: "14px Inter", page: "#fdecea", inks: ["#b3261e"], scale: 1.5 },
];

export const readPng = (bytes: Buffer) => PNG.sync.read(bytes);

export async function openPainter(machine: Machine) {
  const browser = await chromium.launch({ executablePath: chromiumProgram, env: machine.env });
  return {
    close: () => browser.close(),
    async paint(html: string, scale: number) {
      const page = await browser.newPage({ deviceScaleFactor: scale });
      await page.setContent(`<main style="width: fit-content">${html}</main>`);
      const bitmap = readPng(await page.locator("main").screenshot());
      await page.close();
      return bitmap;
    },
  };
}

/** Code and error messages in light and dark themes, coloured word by word. */
export const screenTexts = LOOKS.flatMap(({ font, page, inks, scale }) =>
  TEXTS.map((text) => {
    let count = 0;
    const coloured = text.replace(
      /\w+/g,
      (word) => `<span style="color: ${inks[count++ % inks.length]}">${word}</span>`,
    );
    const style = `margin: 0; padding: 12px; font: ${font}; line-height: 1.45; background: ${page}; color: ${inks[0]}`;
    return { text, scale, html: `<pre style="${style}">${coloured}</pre>` };
  }),
);
