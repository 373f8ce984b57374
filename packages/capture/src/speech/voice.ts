import { Tensor } from "onnxruntime-web";
import { SAMPLE_RATE } from "../model.ts";
import { unpack } from "../packed.ts";
import { FRAME } from "./phrases.ts";
import { loadModel } from "./runtime.ts";

const CONTEXT = 64;

/** Tells a voice from silence, fans and typing: for each frame in turn, how likely it is that someone speaks. */
export async function loadVoiceDetector(assets: string) {
  const model = await loadModel(unpack(assets, "silero.onnx"));
  const sr = new Tensor("int64", [SAMPLE_RATE], []);
  const window = new Float32Array(CONTEXT + FRAME);
  let state: Tensor = new Tensor("float32", new Float32Array(256), [2, 1, 128]);
  return async (frame: Float32Array) => {
    window.copyWithin(0, FRAME).set(frame, CONTEXT);
    const result = await model.run({ input: new Tensor("float32", window, [1, window.length]), state, sr });
    state = result.stateN as Tensor;
    return result.output?.data[0] as number;
  };
}
