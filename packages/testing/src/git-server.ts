import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { Machine } from "./machine.ts";

/** Serves a new repository on loopback, through git's own smart HTTP backend, to the user `me` with a password. */
export async function startGitServer(machine: Machine) {
  const repository = `${machine.root}/served/memory.git`;
  machine.git(machine.root, "init", "-q", "--bare", repository);
  /** `dropAt` names a service whose connection is cut once it has done its work, before it answers. */
  const settings = { password: "changeme", dropAt: "" };
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url ?? "", "http://127.0.0.1");
    const { authorization, ...headers } = request.headers;
    if (authorization !== `Basic ${btoa(`me:${settings.password}`)}`) {
      return void response.writeHead(401, { "WWW-Authenticate": 'Basic realm="git"' }).end();
    }
    const env = {
      GIT_PROJECT_ROOT: `${machine.root}/served`,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: String(headers["git-protocol"] ?? ""),
      REMOTE_USER: "me",
      REQUEST_METHOD: request.method ?? "",
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: headers["content-type"] ?? "",
      HTTP_CONTENT_ENCODING: headers["content-encoding"] ?? "",
    };
    const backend = machine.start("git", ["http-backend"], { env });
    request.pipe(backend.stdin).on("error", () => {});
    const output = await buffer(backend.stdout);
    if (pathname.endsWith(`/${settings.dropAt}`)) return void response.destroy();
    const end = output.indexOf("\r\n\r\n");
    const fields = String(output.subarray(0, end)).split("\r\n");
    const { Status = "200", ...rest } = Object.fromEntries(fields.map((field) => field.split(": ")));
    response.writeHead(Number.parseInt(Status, 10), rest).end(output.subarray(end + 4));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    settings,
    url: (credentials = "") => `http://${credentials && `${credentials}@`}${host}/memory.git`,
    history: () => machine.git(repository, "log", "--all", "-p"),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
