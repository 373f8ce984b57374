import { isDeepStrictEqual } from "node:util";
import { ConfigRefusal, lineAt } from "../refusal.ts";
import { type Folded, fold } from "./fold.ts";
import { childOf, offsetOf, outlineOf } from "./outline.ts";
import { type Dialect, isObject, type JsonObject, type JsonPath, parseJson, valueAt } from "./parse.ts";
import { gapBefore, insertChild, newlineOf, removeChild, render, type Style, splice, styleOf } from "./splice.ts";

/** A JSON file under edit. Each edit is made to the text and to the value, and `finish` checks that they agree. */
export class JsonDocument {
  readonly file: string;
  readonly #dialect: Dialect;
  readonly #original: string;
  readonly #folded: Folded;
  readonly #value: JsonObject;
  readonly #style: Style;
  #text: string;

  constructor(file: string, text: string, dialect: Dialect = {}) {
    this.file = file;
    this.#dialect = dialect;
    this.#original = text;
    this.#folded = fold(file, text, dialect.only);
    this.#text = this.#folded.text;
    this.#value = parseJson(file, this.#text, dialect);
    // The comments of a file with no keys are no guide to its style.
    this.#style = styleOf(this.isEmpty([]) ? newlineOf(text) : text);
  }

  get = (path: JsonPath) => valueAt(this.#value, path);

  isEmpty(path: JsonPath): boolean {
    const value = this.get(path);
    return typeof value === "object" && value !== null && Object.keys(value).length === 0;
  }

  lineOf = (path: JsonPath) => lineAt(this.#folded.unfold(this.#text.slice(0, offsetOf(this.#text, path))), Infinity);

  refusal = (path: JsonPath, reason: string) => new ConfigRefusal(this.file, reason, this.lineOf(path));

  /** The object at a path, empty if absent. Anything else there or on the way is refused. */
  object(path: JsonPath): JsonObject {
    return this.#expect(path, isObject, "an object, in { }") ?? {};
  }

  list(path: JsonPath): unknown[] {
    return this.#expect(path, Array.isArray, "a list, in [ ]") ?? [];
  }

  #expect<T>(path: JsonPath, fits: (value: unknown) => value is T, shape: string): T | undefined {
    if (path.length > 1) this.object(path.slice(0, -1));
    const value = this.get(path);
    if (value === undefined || fits(value)) return value;
    throw this.refusal(path, `"${path.join(".")}" must be ${shape}. Fix that and try again.`);
  }

  /** The text of a value as the user wrote it. */
  source(path: JsonPath): string {
    const child = childOf(outlineOf(this.#text, path.slice(0, -1)), path.at(-1));
    return this.#text.slice(child.value, child.end);
  }

  /** Adds a key at the end of an object, or an item at an index of a list. */
  insert(parent: JsonPath, key: string | number, value: unknown, source?: string): void {
    const outline = outlineOf(this.#text, parent);
    const label = typeof key === "string" ? `${JSON.stringify(key)}:${this.#style.space}` : "";
    const index = typeof key === "string" ? outline.children.length : key;
    const write = (gap: string) => label + (source ?? render(value, gap, this.#style));
    this.#text = insertChild(this.#text, outline, index, this.#style, write);
    const container = this.get(parent);
    if (Array.isArray(container)) container.splice(index, 0, structuredClone(value));
    else (container as JsonObject)[key] = structuredClone(value);
  }

  replace(path: JsonPath, value: unknown): void {
    const parent = path.slice(0, -1);
    const child = childOf(outlineOf(this.#text, parent), path.at(-1));
    this.#text = splice(this.#text, child.value, child.end, render(value, gapBefore(this.#text, child), this.#style));
    (this.get(parent) as JsonObject)[child.key] = structuredClone(value);
  }

  remove(path: JsonPath): void {
    const parent = path.slice(0, -1);
    const outline = outlineOf(this.#text, parent);
    const child = childOf(outline, path.at(-1));
    this.#text = removeChild(this.#text, outline, child);
    const container = this.get(parent);
    if (Array.isArray(container)) container.splice(Number(child.key), 1);
    else delete (container as JsonObject)[child.key];
  }

  /** The whitespace before a closing bracket, which is the one thing that an insertion can overwrite. */
  padding(path: JsonPath): string {
    const { tail, close } = outlineOf(this.#text, path);
    return this.#text.slice(tail, close);
  }

  setPadding(path: JsonPath, padding: string): void {
    const { tail, close } = outlineOf(this.#text, path);
    // A comment that was added since may need its line break.
    if (padding.includes("\n") || /[[{]/.test(this.#text.charAt(tail - 1)) || this.#text.endsWith("*/", tail)) {
      this.#text = splice(this.#text, tail, close, padding);
    }
  }

  finish(): string {
    if (this.#text === this.#folded.text) return this.#original;
    if (this.#readsBackRight()) return this.#folded.unfold(this.#text);
    throw new ConfigRefusal(this.file, "The edit would change more than Debrief's entries. Is a key there twice?");
  }

  #readsBackRight(): boolean {
    try {
      return isDeepStrictEqual(parseJson(this.file, this.#text, this.#dialect), this.#value);
    } catch {
      return false;
    }
  }
}
