export interface EngineCall {
  method: string;
  input: unknown[];
}

/** Answers the main process's calls one at a time and in order, so that replies need no ids. */
export function serve(engine: Record<string, (...input: never[]) => unknown>) {
  let queue = Promise.resolve();
  process.parentPort.on("message", ({ data }: { data: EngineCall }) => {
    queue = queue
      .then(() => engine[data.method]?.(...(data.input as never[])))
      .then(
        (value) => process.parentPort.postMessage({ value }),
        (error) => process.parentPort.postMessage({ error: error instanceof Error ? error.message : String(error) }),
      );
  });
}
