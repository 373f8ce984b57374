// A script that fills a scratch machine's memory with a week of work, as agents would have left it. Run by `sample.ts`.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { mock } from "node:test";
import {
  deliver,
  fileBrief,
  getTask,
  keepAnswer,
  openMemory,
  recordChecks,
  renameTask,
  saveReport,
  supportFolder,
} from "@debrief/briefs";

const [storefront, billing, screenshot] = process.argv.slice(2);
const home = supportFolder();
const memory = openMemory({ home });
const now = Date.now();
const [HOUR, DAY] = [60, 24 * 60];
mock.timers.enable({ apis: ["Date"] });

function work(
  minutesAgo: number,
  folder: string,
  text: string,
  { task, agent = "claude", edits = [], report, answer, checks = [], attachments } = {},
) {
  mock.timers.setTime(now - minutesAgo * 60_000);
  const filed = fileBrief(memory, { text, folder, task, attachments });
  if (agent) deliver(home, { brief: filed.id, agent, session: `session-${minutesAgo}`, folder, prompt: filed.prompt });
  for (const file of edits) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `// ${text}\n`);
  }
  if (report) saveReport(home, filed.id, report);
  if (answer) keepAnswer(home, filed.id, answer);
  recordChecks(home, filed.id, checks);
  return filed.task;
}

work(6 * DAY, storefront, "Show shipping cost in the cart", {
  report: {
    status: "done",
    summary: "Merged, with tests for every region.",
    decided: ["Shipping is estimated from the postcode."],
  },
});
work(5 * DAY, storefront, "Keep search filters in the URL", { agent: null });
work(4 * DAY, storefront, "Rework checkout for small screens", {
  report: { summary: "Address step is done. Payment is left.", open: ["Lay out the payment step"] },
});
const cart = work(3 * DAY, storefront, "Guests lose their cart when they sign in. Merge it instead.", {
  report: {
    summary: "Carts merge on the server.",
    decided: ["Merge on the server, inside the sign-in request."],
    open: ["Test signing in from the checkout page", "Refresh the cart badge after a merge"],
  },
});
renameTask(memory, cart, "Keep the cart when a guest signs in");
work(DAY, storefront, "Find out why the merge is skipped after a password reset.", {
  task: cart,
  agent: "codex",
  answer: "The reset flow seems to clear the guest cookie first. I haven't run the tests yet.",
});
work(3 * HOUR, billing, "Fix tax rounding on credit notes");
work(70, billing, "Prorate mid-cycle plan changes", {
  agent: "gemini",
  report: { status: "question", summary: "Refund a downgrade, or give credit?" },
});
work(26, billing, "Retry failed invoice webhooks", {
  edits: ["queue/deliver.py"],
  report: {
    summary: "Backoff is in. Alerts are next.",
    files: ["queue/deliver.py"],
    open: ["Alert after the last retry"],
  },
  checks: [
    { name: "ruff check", passed: true, output: "" },
    { name: "pytest -q", passed: false, output: "FAILED tests/test_queue.py::test_gives_up - assert 6 == 5" },
  ],
});
work(
  4,
  storefront,
  "After I sign in, this badge still says 0, and the mug I had in both carts shows up twice. Fix both, and leave the guest flow alone.",
  {
    task: cart,
    attachments: [{ name: "cart.png", bytes: readFileSync(screenshot), text: "Your cart (0)" }],
    edits: ["src/cart/merge.ts", "src/header/CartBadge.tsx"],
    report: {
      status: "question",
      summary:
        "Guest carts now merge at sign-in, and the badge updates without a reload. Coupons are the last piece, and they need your call.",
      did: ["Combined duplicate lines and refreshed the badge."],
      decided: ["Duplicates keep the higher quantity, not the sum."],
      open: ["If both carts have a coupon, which one should win?"],
      files: ["src/cart/merge.ts", "src/header/CartBadge.tsx", "tests/cart/merge.test.ts"],
      closes: getTask(memory, cart)
        .note.open.filter(({ text }) => text.includes("badge"))
        .map(({ id }) => id),
    },
  },
);
memory.close();
