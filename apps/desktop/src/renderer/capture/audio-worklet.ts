declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

const CHUNK = 1024;

registerProcessor(
  "chunks",
  class extends AudioWorkletProcessor {
    chunk = new Float32Array(CHUNK);
    filled = 0;

    process(inputs: Float32Array[][]) {
      // A gap in the input still takes time, and words are timed by counting samples.
      this.chunk.set(inputs[0]?.[0] ?? new Float32Array(128), this.filled);
      this.filled = (this.filled + 128) % CHUNK;
      if (this.filled === 0) this.port.postMessage({ samples: this.chunk, time: Date.now() });
      return true;
    }
  },
);
