import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createMachine } from "@debrief/testing";
import { expect, onTestFinished, test } from "vitest";
import { downloadModel, downloadProgress } from "./download.ts";

const weights = randomBytes(200_000);
const sha256 = createHash("sha256").update(weights).digest("hex");

/** Serves the weights; `answers` stand in for the first few responses. */
async function serve(...answers) {
  const machine = createMachine();
  const ranges = [];
  const server = createServer((request, response) => {
    ranges.push(request.headers.range);
    const from = Number(/\d+/.exec(request.headers.range)[0]);
    (answers.shift() ?? (() => response.writeHead(206).end(weights.subarray(from))))(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    machine.dispose();
  });
  const files = [{ path: "onnx/model.onnx", bytes: weights.length, sha256 }];
  const model = { url: `http://127.0.0.1:${server.address().port}`, files };
  const folder = join(machine.root, "model");
  return {
    ranges,
    folder,
    progress: () => downloadProgress(model, folder),
    download: (options) => downloadModel(model, folder, { fetch, ...options }),
  };
}

const half = (response) => response.writeHead(206).end(weights.subarray(0, 100_000));

test("a complete model is not fetched again", async () => {
  const { download, progress, ranges, folder } = await serve();
  await download();
  await download();
  expect(progress()).toEqual({ complete: true, received: 200_000, total: 200_000 });
  expect(ranges).toHaveLength(1);
  expect(readFileSync(join(folder, "model.onnx")).equals(weights)).toBe(true);
});

test("a download that broke off goes on from where it stopped", async () => {
  const { download, progress, ranges } = await serve(half);
  await expect(download()).rejects.toThrow("closed early");
  expect(progress()).toEqual({ complete: false, received: 100_000, total: 200_000 });
  await download();
  expect(ranges).toEqual(["bytes=0-", "bytes=100000-"]);
  expect(progress().complete).toBe(true);
});

test("a download shows its progress, and when paused keeps what it has", async () => {
  const { download, folder, progress } = await serve((response) =>
    response.writeHead(206).write(weights.subarray(0, 1000)),
  );
  const pause = new AbortController();
  const downloading = download({ signal: pause.signal });
  await expect.poll(() => progress().received, { timeout: 30_000 }).toBe(1000);
  pause.abort();
  await expect(downloading).rejects.toThrow("abort");
  expect(statSync(join(folder, "model.onnx.part")).size).toBe(1000);
});

test("a server that ignores the range still gives the right file", async () => {
  const { download, progress } = await serve(half, (response) => response.end(weights));
  await expect(download()).rejects.toThrow("closed early");
  await download();
  expect(progress().complete).toBe(true);
});

test.each([200_000, 900_000])("%i bytes that are not the pinned file are deleted", async (size) => {
  const { download, folder } = await serve((response) => response.end(Buffer.alloc(size)));
  await expect(download()).rejects.toThrow("not the file that Debrief expects");
  expect(readdirSync(folder)).toEqual([]);
});

test("a refusal names its status", async () => {
  const { download } = await serve((response) => response.writeHead(404).end());
  await expect(download()).rejects.toThrow("404");
});
