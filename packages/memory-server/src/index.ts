export { serveOverStdio } from "./server.ts";
