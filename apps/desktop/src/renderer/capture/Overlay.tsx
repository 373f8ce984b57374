import { around, type Box } from "@debrief/capture/model";
import type { RecordingView } from "../../contract/capture.ts";
import { call } from "../bridge/call.ts";
import { Picture } from "../controls/Picture.tsx";
import { usePointer } from "./pointer.ts";

const percent = (fraction: number) => `${fraction * 100}%`;

const place = ({ x, y, width, height }: Box) => ({
  left: percent(x),
  top: percent(y),
  width: percent(width),
  height: percent(height),
});

export function Overlay({ still, marks }: { still: number; marks: RecordingView["marks"] }) {
  const { path, cursor } = usePointer(still);
  return (
    <div className="overlay">
      <Picture
        className="still"
        load={() => call("capture.still", still)}
        alt="Your screen, held still. Arrow keys move a cursor. Space marks a spot, or a region while it is held."
        onLoad={() => call("capture.stillLoaded", still)}
      />
      {path.length > 0 && <div className="mark region drawing" style={place(around(path))} />}
      {marks.map(
        (mark, index) =>
          mark.still === still && (
            <div key={mark.id} className={`mark ${mark.kind}`} style={place(mark.box)}>
              <b>{index + 1}</b>
            </div>
          ),
      )}
      {cursor && <div className="mark cursor" style={place(around([cursor]))} />}
    </div>
  );
}
