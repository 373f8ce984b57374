// The entry of `debrief-server.cjs`, which agents start.
import { serveOverStdio } from "@debrief/memory-server";
import { version } from "../../../../package.json";
import { openStore } from "./memory.ts";

void serveOverStdio({ memory: openStore(), folder: process.cwd(), version });
