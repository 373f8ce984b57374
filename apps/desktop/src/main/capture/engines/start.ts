import { join } from "node:path";
import { utilityProcess } from "electron";
import type { Reply } from "../../../contract/method.ts";
import type { OcrEngine } from "./ocr.ts";
import type { EngineCall } from "./serve.ts";
import type { SpeechEngine } from "./speech.ts";

type Engines = { speech: SpeechEngine; ocr: OcrEngine };
type Signature<Method> = Method extends (...input: infer Input) => infer Result ? [Input, Awaited<Result>] : never;

/** Runs an engine in a process of its own, which ends with the recording and takes its memory and audio with it. */
export function startEngine<Name extends keyof Engines>(name: Name, ended: AbortSignal) {
  // Node's threads and module loader cannot read from inside an archive.
  const folder = join(import.meta.dirname, "../capture").replace("app.asar", "app.asar.unpacked");
  const child = utilityProcess.fork(join(folder, `${name}.mjs`), [], { serviceName: `Debrief ${name}` });
  const waiting: ((reply: Reply) => void)[] = [];
  const stopped = { error: "its process stopped" };
  let running = true;
  child.on("message", (reply: Reply) => waiting.shift()?.(reply));
  child.on("exit", () => {
    running = false;
    for (const answer of waiting.splice(0)) answer(stopped);
  });
  // A process that has not spawned yet cannot be killed.
  child.once("spawn", () => (ended.aborted ? child.kill() : ended.addEventListener("abort", () => child.kill())));

  return async <Method extends keyof Engines[Name] & string>(
    method: Method,
    ...input: Signature<Engines[Name][Method]>[0]
  ) => {
    const reply = await new Promise<Reply>((answer) => {
      if (!running) return answer(stopped);
      waiting.push(answer);
      child.postMessage({ method, input } satisfies EngineCall);
    });
    if ("error" in reply) throw new Error(reply.error);
    return reply.value as Signature<Engines[Name][Method]>[1];
  };
}
