import { LANGUAGES } from "@debrief/capture/model";
import type { SpeechSettings as Speech } from "../../contract/capture.ts";
import { call } from "../bridge/call.ts";
import { useQuery } from "../bridge/useQuery.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Section, Setting } from "../controls/Setting.tsx";
import { attempt } from "../controls/toast.ts";

const megabytes = (bytes: number) => Math.round(bytes / 1e6);

function Whisper({ complete, downloading, received, total }: Speech["whisper"]) {
  let detail = `${megabytes(total)} MB from huggingface.co, needed for this language.`;
  if (complete) detail = `${megabytes(total)} MB on this machine, for every language but English.`;
  else if (received > 0 || downloading) detail = `${megabytes(received)} of ${megabytes(total)} MB`;
  return (
    <Setting title="Whisper model" detail={detail} warn={!complete && !downloading}>
      {downloading && <progress aria-label="Download" value={received} max={total} />}
      {received > 0 && !downloading && (
        <Button onClick={() => attempt(() => call("speech.removeModel"))}>Remove</Button>
      )}
      {!complete && (
        <Button onClick={() => attempt(() => call(downloading ? "speech.pauseDownload" : "speech.download"))}>
          {downloading ? "Pause" : received > 0 ? "Resume" : "Download"}
        </Button>
      )}
    </Setting>
  );
}

export function SpeechSettings() {
  const { data: speech } = useQuery("speech.settings", undefined, ["speech.changed"]);
  const names = new Intl.DisplayNames("en", { type: "language" });
  const languages = LANGUAGES.map((code) => ({ code, name: names.of(code) ?? code }));
  return (
    <Section title="Point and talk" about="Speech and crops are read on this machine. Audio is never saved.">
      <Setting title="Speech language" detail="English is built in. Others need one download.">
        <span className="select">
          <select
            className="btn"
            aria-label="Speech language"
            value={speech?.language ?? "en"}
            onChange={({ target }) => attempt(() => call("speech.setLanguage", target.value))}
          >
            {languages
              .sort((a, b) => a.name.localeCompare(b.name))
              .map(({ code, name }) => (
                <option key={code} value={code}>
                  {name}
                </option>
              ))}
          </select>
          <Icon name="down" className="s" />
        </span>
      </Setting>
      {speech && (speech.language !== "en" || speech.whisper.received > 0) && <Whisper {...speech.whisper} />}
    </Section>
  );
}
