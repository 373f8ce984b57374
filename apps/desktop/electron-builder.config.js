import electron from "electron/package.json" with { type: "json" };
import root from "../../package.json" with { type: "json" };

/** @type {import("electron-builder").Configuration} */
export default {
  // Also in src/main/notifications.ts.
  appId: "app.debrief.desktop",
  extraMetadata: { name: "debrief", version: root.version, desktopName: "debrief.desktop" },
  directories: { buildResources: "packaging", output: "../../release" },
  // The app never looks for updates.
  publish: null,
  electronVersion: electron.version,
  electronDist: process.env.ELECTRON_OVERRIDE_DIST_PATH,
  electronLanguages: ["en-US", "en"],
  // Everything is bundled, so no module is installed, rebuilt or copied.
  files: ["dist"],
  beforeBuild: () => false,
  asarUnpack: ["dist/capture/**"],
  electronFuses: {
    // The hook, the server and the command run on the app's own executable where there is no Node.
    runAsNode: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    // Flipping a fuse voids the signature, without which Apple silicon starts nothing.
    resetAdHocDarwinSignature: true,
  },
  mac: {
    target: ["dmg", "zip"],
    category: "public.app-category.developer-tools",
    hardenedRuntime: true,
    entitlements: "packaging/entitlements.plist",
    entitlementsInherit: "packaging/entitlements.plist",
    extendInfo: {
      NSMicrophoneUsageDescription: "Point and talk turns your speech into a brief, on this computer.",
      // Screen recording has no entitlement: macOS asks the user on first use.
      NSScreenCaptureUsageDescription: "Point and talk adds the parts of the screen that you point at to a brief.",
    },
  },
  win: { target: ["nsis"] },
  // No AppImage: where Chromium's sandbox is denied, its launcher adds a flag that stops the hook and the server.
  linux: { target: ["tar.gz"], category: "Development", executableName: "debrief-app" },
};
