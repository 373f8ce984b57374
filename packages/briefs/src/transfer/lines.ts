// Reads an import file of JSON Lines. All of it is checked before anything is stored.
import { checkSize } from "../disk/files.ts";
import { LIMITS, Refusal } from "../model.ts";

export interface ImportLine {
  /** Its line in the file, from 1. */
  number: number;
  text: string;
  created?: number;
  project?: string;
  task?: string;
  outcome?: string;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;
const YEAR_10000 = 253_402_300_800_000;

/** ISO 8601, in UTC unless it names a zone, or Unix time in seconds or milliseconds. */
function timeOf(value: string): number {
  const [, day, clock = "00:00", zone = "Z"] = ISO_TIME.exec(value) ?? [];
  const offset = zone.replace(/^UTC$/i, "Z").replace(/^[+-]\d\d$/, "$&:00");
  const unix = /^\d{9,13}(?:\.\d+)?$/.test(value) ? Number(value) : Number.NaN;
  const time = day ? Date.parse(`${day}T${clock}${offset}`) : Math.round(unix < 1e11 ? unix * 1000 : unix);
  // Date.parse takes 30 February for a day in March.
  if (time >= 0 && time < YEAR_10000 && (!day || new Date(day).toISOString().startsWith(day))) return time;
  throw new Refusal(
    `"created" is ${JSON.stringify(value.slice(0, 40))}. Write it like 2025-03-31 or 2025-03-31T14:30:00Z.`,
  );
}

function parseObject(line: string): Map<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    throw new Refusal("It is not JSON. Each line must be one whole object, with no comma after it.");
  }
  if (!value || typeof value !== "object" || Array.isArray(value)) {
    throw new Refusal('It is not an object. Each line must look like {"text": "…"}.');
  }
  return new Map(Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field]));
}

function parseLine(line: string, number: number): ImportLine {
  const fields = parseObject(line);
  function field(name: string, { numeric = false } = {}): string | undefined {
    const value = fields.get(name) ?? "";
    if (typeof value !== "string" && !(numeric && typeof value === "number"))
      throw new Refusal(`"${name}" is not text.`);
    checkSize(`"${name}"`, Buffer.byteLength(String(value)), LIMITS.briefBytes);
    return String(value).replaceAll("\r\n", "\n").toWellFormed().trim() || undefined;
  }
  const text = field("text");
  if (!text) throw new Refusal('"text" is missing or empty.');
  const created = field("created", { numeric: true });
  return {
    number,
    text,
    created: created ? timeOf(created) : undefined,
    project: field("project"),
    task: field("task", { numeric: true })?.normalize("NFKC"),
    outcome: field("outcome"),
  };
}

/** Runs a step for one line, and names the line if it is refused. */
export function atLine<T>(number: number, step: () => T): T {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(`Line ${number}: ${error.message.replace(" Nothing was saved.", "")} Nothing was imported.`);
  }
}

export const parseLines = (content: string): ImportLine[] =>
  content
    .split(/\r\n?|\n/)
    .flatMap((line, place) => (line.trim() ? atLine(place + 1, () => parseLine(line.trim(), place + 1)) : []));
