// Electron's main script for bench/window.ts. Runs the app or, given no script, opens an empty window. Prints a line once
// the list (or the empty page) has been drawn, and one with the memory of all its processes once they have settled.
const { readFileSync } = require("node:fs");
const { app, BrowserWindow } = require("electron");

const script = process.env.APP_SCRIPT;
const SETTLE_MS = Number(process.env.SETTLE_MS);

const drawn = (selector) =>
  new Promise((resolve) => {
    const look = () => document.querySelector(selector) && requestAnimationFrame(() => setTimeout(resolve));
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
    look();
  });

/** On Linux, pages that processes share are counted once. */
const kilobytes = ({ pid, memory }) =>
  process.platform === "linux"
    ? Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1])
    : memory.workingSetSize;

app.once("web-contents-created", (_, page) =>
  page.once("dom-ready", async () => {
    await page.mainFrame.executeJavaScript(`(${drawn})("${script ? "[role=option]" : "body"}")`);
    console.log("drawn");
    setTimeout(() => {
      console.log(`kilobytes ${app.getAppMetrics().reduce((sum, process) => sum + kilobytes(process), 0)}`);
      app.quit();
    }, SETTLE_MS);
  }),
);

if (script) require(script);
else app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 800 }).loadURL("data:text/html,<body>"));
