import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { LIMITS } from "@debrief/briefs/model";
import type { Bridge } from "../contract/method.ts";
import { refusalFor } from "./admission.ts";
import { pageFile, SAFE_HEADERS } from "./page-files.ts";

// Room for the largest attachment, in base64.
const CALL_BYTES = 2 * LIMITS.attachmentBytes;

const begin = (response: ServerResponse, status: number, type = "text/plain; charset=utf-8") =>
  response.writeHead(status, { ...SAFE_HEADERS, "content-type": type, "cache-control": "no-store" });

/** Serves the renderer and the core's half of the contract on loopback. */
export async function serve(core: Bridge, port: number) {
  const token = randomBytes(24).toString("hex");
  const streams = new Set<ServerResponse>();
  core.subscribe((announcement) => {
    for (const stream of streams) stream.write(`data: ${JSON.stringify(announcement)}\n\n`);
  });

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url ?? "/", "http://127.0.0.1");
    const refusal = refusalFor({ host: request.headers.host, origin: request.headers.origin, url }, token);
    if (refusal) return begin(response, 403).end(refusal);

    if (request.method === "POST" && url.pathname === "/call") {
      if (!(Number(request.headers["content-length"]) <= CALL_BYTES)) {
        return begin(response, 413).end(`A call must state its length, of at most ${CALL_BYTES >> 20} MB.`);
      }
      const { method, input } = (await json(request)) as { method?: unknown; input?: unknown };
      const reply = await core.call(String(method), input);
      return begin(response, 200, "application/json").end(JSON.stringify(reply));
    }
    if (url.pathname === "/events") {
      begin(response, 200, "text/event-stream").flushHeaders();
      streams.add(response);
      return response.on("close", () => streams.delete(response));
    }
    const file = pageFile(url.pathname);
    return file ? response.writeHead(200, file.headers).end(file.body) : begin(response, 404).end("Not found.");
  }

  const server = createServer((request, response) =>
    answer(request, response).catch((error: Error) => begin(response, 400).end(`Bad request: ${error.message}`)),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`, server };
}
