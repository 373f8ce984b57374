import { type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";

const STEP = 100;

/** The items of a list, of which only the first few are drawn until the user asks for more. */
export function Folded<Item>({
  items,
  first = 12,
  children,
}: {
  items: Item[];
  first?: number;
  children(item: Item, place: number): ReactNode;
}) {
  const [shown, setShown] = useState(first);
  const left = items.length - shown;
  return (
    <>
      {items.slice(0, shown).map(children)}
      {left > 0 && (
        <li className="more">
          <Button look="link" onClick={() => setShown(shown + STEP)}>
            {left > STEP ? `Show ${STEP} of ${left.toLocaleString("en")} more` : `Show ${left} more`}
          </Button>
        </li>
      )}
    </>
  );
}
