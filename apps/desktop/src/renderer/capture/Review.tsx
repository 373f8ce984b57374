import "./review.css";
import { cropNumber } from "@debrief/capture/model";
import { type ReactNode, useEffect } from "react";
import type { Crop } from "../../contract/capture.ts";
import { call } from "../bridge/call.ts";
import { changeFileText, useDraft } from "../composer/draft.ts";
import { Button, IconButton } from "../controls/Button.tsx";
import { Notice } from "../controls/Notice.tsx";
import { Picture } from "../controls/Picture.tsx";
import { attempt } from "../controls/toast.ts";
import { showDialog } from "../shell/view.ts";
import { acceptCrop, removeCrop, useTakes } from "./takes.ts";

interface RowProps {
  number: number;
  load(): Promise<string>;
  className?: string;
  children: ReactNode;
}

function Row({ number, load, className, children }: RowProps) {
  const name = `Crop ${number}`;
  return (
    <li className={className}>
      <b aria-hidden>{number}</b>
      <button type="button" title="View larger" onClick={() => showDialog({ kind: "picture", name, load })}>
        <Picture load={load} alt={name} className="shot" />
      </button>
      {children}
      <IconButton icon="close" label={`Remove crop ${number}`} onClick={() => attempt(() => removeCrop(number))} />
    </li>
  );
}

function Held({ crop }: { crop: Crop }) {
  return (
    <Row number={crop.number} load={async () => crop.png.toBase64()} className="held">
      <div className="row">
        <p role="alert">
          <b>Held back.</b> This crop {crop.heldBecause}. Decide before you send.
        </p>
        <Button aria-label={`Attach anyway, crop ${crop.number}`} onClick={() => attempt(() => acceptCrop(crop))}>
          Attach anyway
        </Button>
      </div>
    </Row>
  );
}

/** The draft's crops, each with the text that the agent will be told it shows. */
export function Review() {
  const attachments = useDraft(({ draft }) => draft.attachments);
  const held = useDraft(({ held }) => held);
  const { problems } = useTakes();
  useEffect(() => () => useTakes.setState({ problems: [] }), []);

  const rows = held.map((crop) => ({ number: crop.number, row: <Held key={crop.number} crop={crop} /> }));
  for (const { id, name, text } of attachments) {
    const number = cropNumber(name);
    if (!number || text === undefined) continue;
    const row = (
      <Row key={id} number={number} load={() => call("draft.readFile", id)}>
        <textarea
          aria-label={`Text in crop ${number}`}
          placeholder="No text was read here."
          spellCheck={false}
          value={text}
          onChange={({ target }) => changeFileText(id, target.value)}
        />
      </Row>
    );
    rows.push({ number, row });
  }

  return (
    <>
      {problems.map((problem) => (
        <Notice key={problem}>{problem}</Notice>
      ))}
      {rows.length > 0 && (
        <ul className="crops" aria-label="Crops">
          {rows.sort((a, b) => a.number - b.number).map(({ row }) => row)}
        </ul>
      )}
    </>
  );
}
