// JSON that agents write. Nothing about its shape is promised, so each field is read through one of these.

export type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});

export const text = (value: unknown) => (typeof value === "string" && value ? value : undefined);

export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function parseFields(json: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The wanted lines that are whole. A window on a growing file may cut the first and the last. */
export const jsonLines = <T = Fields>(lines: string, wanted: (line: string) => boolean = Boolean) =>
  lines.split("\n").flatMap((line) => (wanted(line) && parseFields(line)) || []) as T[];
