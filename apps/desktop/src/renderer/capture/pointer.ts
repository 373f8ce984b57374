// The pointer over a still, whether the mouse or the keyboard moves it.
import type { Point, PointerSample } from "@debrief/capture/model";
import { useEffect, useState } from "react";
import { call } from "../bridge/call.ts";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const clamp = (fraction: number) => Math.min(1, Math.max(0, fraction));
const onButton = ({ target }: Event) => target instanceof Element && target.closest("button") !== null;

/** Reports it to the main process. Gives the drag in progress, and the keyboard's cursor, in fractions of the still. */
export function usePointer(still: number) {
  const [path, setPath] = useState<Point[]>([]);
  const [cursor, setCursor] = useState<Point>();

  useEffect(() => {
    let at = { x: 0.5, y: 0.5 };
    let down = false;
    let reported = false;

    function report(x: number, y: number, state: PointerSample["state"]) {
      const point = { x: clamp(x), y: clamp(y) };
      at = point;
      reported = true;
      down = state === "down";
      call("capture.point", { ...point, still, state, time: Date.now() });
      setPath((path) => (state === "down" ? [...path, point] : path.length > 0 ? [] : path));
    }

    function onPointer(event: PointerEvent) {
      const dragging = event.buttons === 1 && (down || (event.type === "pointerdown" && !onButton(event)));
      report(
        event.clientX / innerWidth,
        event.clientY / innerHeight,
        dragging ? "down" : onButton(event) ? "away" : "up",
      );
      setCursor(undefined);
    }

    function onKey(event: KeyboardEvent) {
      const pressed = event.type === "keydown";
      const step = pressed ? STEPS[event.key] : undefined;
      const points = event.shiftKey ? 80 : 16;
      if (step) {
        // Space would otherwise go on pressing a button of the bar.
        (document.activeElement as HTMLElement).blur();
        report(at.x + (step[0] * points) / innerWidth, at.y + (step[1] * points) / innerHeight, down ? "down" : "up");
      } else if (event.key === " " && !onButton(event)) report(at.x, at.y, pressed ? "down" : "up");
      else return;
      setCursor(at);
    }

    const stop = new AbortController();
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) addEventListener(type, onPointer, stop);
    // A window that appears under the pointer hears no move.
    addEventListener("pointerover", (event) => reported || onPointer(event), stop);
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, stop);
    return () => stop.abort();
  }, [still]);

  return { path, cursor };
}
