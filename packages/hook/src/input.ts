import { fstatSync, readFileSync } from "node:fs";
import type { Readable } from "node:stream";
import { type Fields, parseFields } from "./json.ts";

const INPUT_BYTES = 32 * 1024 * 1024;
const SILENCE_MS = 400;

const parse = (chunks: Buffer[]) => parseFields(Buffer.concat(chunks).toString().trim());

/** Ends at the end of the stream or after a silence, since some agents never close it. */
function readRest(stream: Readable, chunks: Buffer[]): Promise<Fields | undefined> {
  return new Promise((resolve) => {
    let size = Buffer.concat(chunks).length;
    let heard = true;
    // A busy machine can fire the timer while bytes wait in the pipe, so they get one more turn to arrive.
    const timer = setInterval(setImmediate, SILENCE_MS / 2, () => {
      if (!heard) finish();
      heard = false;
    });
    function finish() {
      clearInterval(timer);
      resolve(size > INPUT_BYTES ? undefined : parse(chunks));
    }
    stream.on("end", finish).on("error", finish);
    stream.on("data", (chunk: Buffer) => {
      heard = true;
      chunks.push(chunk);
      size += chunk.length;
      if (size > INPUT_BYTES) finish();
    });
  });
}

/** The agent's event. The launcher gives its start on stdin, and leaves any more of it on descriptor 3. */
export async function readEvent(restOn3: boolean): Promise<Fields | undefined> {
  if (!restOn3) return readRest(process.stdin, []);
  const start = readFileSync(0);
  const whole = parse([start]);
  if (whole) return whole;
  const rest = fstatSync(3).isFile()
    ? process.getBuiltinModule("node:fs").createReadStream("", { fd: 3 })
    : new (process.getBuiltinModule("node:net").Socket)({ fd: 3, writable: false });
  return readRest(rest, [start]);
}
