export { createMemoryServer, serveOverStdio } from "./server.ts";
