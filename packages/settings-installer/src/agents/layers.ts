import { type JsonPath, valueAt } from "../json/parse.ts";
import type { Place } from "../model.ts";

/** The user's config and, in a project, that project's over it. Each answer is the file that is to blame, if any. */
export function layersOf(place: Place, fileOf: (place: Place) => string, read: (file: string) => unknown) {
  const files = new Set([{ ...place, project: undefined }, place].map(fileOf));
  const layers = [...files].map((file) => ({ file, config: read(file) }));
  const setting = (key: JsonPath) =>
    layers
      .map(({ file, config }) => ({ file, value: valueAt(config, key) }))
      .filter(({ value }) => value !== undefined);
  type Test = (value: unknown) => boolean;
  return {
    /** For a setting of which the last value counts. */
    last: (key: JsonPath, test: Test) =>
      setting(key)
        .slice(-1)
        .find(({ value }) => test(value))?.file,
    /** For lists that add up. */
    any: (key: JsonPath, test: Test) => setting(key).find(({ value }) => test(value))?.file,
  };
}

export const isFalse = (value: unknown) => value === false;

export const lists = (item: unknown) => (value: unknown) => Array.isArray(value) && value.includes(item);
