import { SAMPLE_RATE } from "@debrief/capture/model";
import { call } from "../bridge/call.ts";
import worklet from "./audio-worklet.ts?worker&url";

const CAUSES: Record<string, "denied" | "missing"> = { NotAllowedError: "denied", NotFoundError: "missing" };

async function open(context: AudioContext) {
  await context.audioWorklet.addModule(worklet);
  // Filters made for calls distort speech, and the models were trained on noisy rooms.
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: { echoCancellation: false, noiseSuppression: false, autoGainControl: false },
  });
  const chunks = new AudioWorkletNode(context, "chunks", {
    numberOfOutputs: 0,
    channelCount: 1,
    channelCountMode: "explicit",
  });
  chunks.port.onmessage = ({ data }) => call("capture.hear", data);
  context.createMediaStreamSource(stream).connect(chunks);
  const [track] = stream.getAudioTracks();
  track?.addEventListener("ended", () => call("capture.microphoneFailed", "lost"));
  return track;
}

/** Streams the microphone to the main process. Returns the way to stop. */
export function listen() {
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  const opening = open(context).catch(({ name }: Error) => call("capture.microphoneFailed", CAUSES[name] ?? "busy"));
  return () => {
    opening.then((track) => {
      track?.stop();
      context.close();
    });
  };
}
