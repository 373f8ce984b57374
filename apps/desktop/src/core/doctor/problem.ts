export interface Problem {
  message: string;
  /** Only what is Debrief's own is ever repaired. */
  repair?(): Promise<unknown>;
}

export const inWords = (items: string[]) => new Intl.ListFormat("en-GB").format(new Set(items));

/** The start of what a program printed, on one line. */
export const excerpt = (output: string) =>
  output.trim() === "" ? "nothing" : JSON.stringify(output.trim().replace(/\s+/g, " ").slice(0, 120));
