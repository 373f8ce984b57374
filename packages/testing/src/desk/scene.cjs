// Another app, which fills every display with one page.
const { app, BrowserWindow, screen } = require("electron");

app.whenReady().then(() => {
  for (const { bounds } of screen.getAllDisplays()) {
    new BrowserWindow({ ...bounds, frame: false, fullscreen: true }).loadURL("about:blank");
  }
});
