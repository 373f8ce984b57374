// Rows have one height, so the list can be as long as the store while only a page of it is fetched and drawn.
import { LISTS, type View } from "../shell/view.ts";

export const ROW_HEIGHT = 82;
const HEADING_HEIGHT = 38;
const MARGIN = 8;
const STEP = 4;

/** Enough for a window as tall as the screen, and a step or two to either side. */
const PAGE_ROWS = Math.min(200, Math.ceil(screen.height / ROW_HEIGHT) + 3 * STEP);

export const pageQuery = ({ list, project, sort }: View, offset: number) => ({
  project,
  sort,
  states: LISTS[list].states,
  offset,
  limit: PAGE_ROWS,
});

export const pageOffset = (scrollTop: number) => Math.max(0, Math.floor(scrollTop / ROW_HEIGHT / STEP) - 1) * STEP;

/** With `today`, that many rows stand under one heading and the rest under another. */
export function rowLayout(total: number, today: number | undefined) {
  const groups =
    today === undefined
      ? []
      : [
          { text: "Today", from: 0, size: today },
          { text: "Earlier", from: today, size: total - today },
        ].filter(({ size }) => size > 0);
  const topOf = (place: number) =>
    place * ROW_HEIGHT + (groups.filter(({ from }) => from <= place).length * HEADING_HEIGHT || MARGIN);
  return {
    topOf,
    headings: groups.map(({ text, from }) => ({ text, top: topOf(from) - HEADING_HEIGHT })),
    height: topOf(total) + MARGIN,
  };
}
