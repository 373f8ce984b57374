import { SAMPLE_RATE, type Span, type Word } from "@debrief/capture";
import { startEngine } from "./engines/start.ts";
import { NO_WHISPER, type Problem, speechFailed } from "./problems.ts";
import { speechSettings, whisperFolder } from "./speech-settings.ts";

const SAME_BREATH_MS = 200;

/** Audio in, words out, timed by the clock that the pointer uses. */
export function startDictation(home: string, ended: AbortSignal, onProblem: (problem: Problem) => void) {
  const { language, whisper } = speechSettings(home);
  const words: Word[] = [];
  const speech: Span[] = [];
  const engine = language === "en" || whisper.complete ? startEngine("speech", ended) : undefined;
  // A busy machine drops audio, so each chunk's time is noted instead of counting from the first.
  const chunks: { heardMs: number; time: number }[] = [];
  let failed = false;

  function timeOf(ms: number) {
    const chunk = chunks[chunks.findLastIndex(({ heardMs }) => heardMs < ms) + 1] ?? chunks.at(-1);
    return chunk ? chunk.time - (chunk.heardMs - ms) : ms;
  }
  const onClock = <Timed extends Span>(span: Timed) => ({ ...span, start: timeOf(span.start), end: timeOf(span.end) });
  const fail = ({ message }: Error) => {
    if (!failed) onProblem(speechFailed(message));
    failed = true;
  };

  if (engine) engine("load", language === "en" ? undefined : { folder: whisperFolder(home), language }).catch(fail);
  else onProblem(NO_WHISPER);

  return {
    words,
    speech,
    /** `time` is that of the last sample. */
    hear(samples: Float32Array, time: number) {
      chunks.push({ heardMs: (chunks.at(-1)?.heardMs ?? 0) + (samples.length / SAMPLE_RATE) * 1000, time });
      engine?.("hear", samples).then((heard) => {
        words.push(...heard.words.map(onClock));
        for (const span of heard.speech.map(onClock)) {
          const last = speech.at(-1);
          if (last && span.start - last.end < SAME_BREATH_MS) last.end = span.end;
          else speech.push(span);
        }
      }, fail);
    },
    async finish() {
      if (chunks.length > 0) await engine?.("finish").then((last) => words.push(...last.map(onClock)), fail);
    },
  };
}
