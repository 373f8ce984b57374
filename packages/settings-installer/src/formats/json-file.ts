import { stripComments } from "jsonc-parser";
import { JsonDocument } from "../json/document.ts";
import type { Dialect, JsonPath } from "../json/parse.ts";
import { newlineOf } from "../json/splice.ts";
import type { ConfigFile, Finding, Receipt } from "../model.ts";
import { isBlank, keepBlank } from "./blank.ts";
import { withParagraph } from "./paragraph.ts";

/** One kind of entry in a JSON file, such as the hooks or the server. */
export interface Part {
  /** Whether the file holds an entry of this part that is unmistakably ours. Refuses a file of the wrong shape. */
  isPresent(document: JsonDocument): boolean;
  apply(editor: JsonEditor, on: boolean): void;
}

const CONTAINER = "container ";

/** Adds and removes entries, and keeps the receipt that lets the lists and objects around them be undone too. */
export class JsonEditor {
  readonly findings: Finding[] = [];
  readonly document: JsonDocument;
  readonly receipt: Receipt;
  /** Our entries came with no receipt, as in a file shared with another machine: what serves only them is ours too. */
  readonly adopting: boolean;

  constructor(document: JsonDocument, receipt: Receipt, adopting: boolean) {
    this.document = document;
    this.receipt = { ...receipt };
    this.adopting = adopting;
    // We never leave one empty, so someone else has rewritten the file, and it is theirs now.
    for (const [key, path] of this.#containers()) {
      if (document.get(path) === undefined || document.isEmpty(path)) delete this.receipt[key];
    }
  }

  /** Adds a member to an object, or with no key an item to a list, making the containers that lead to it. */
  add(parent: JsonPath, key: string | undefined, value: unknown): void {
    const container = this.document.get(parent);
    if (container === undefined) {
      this.receipt[CONTAINER + JSON.stringify(parent)] = null;
      this.add(parent.slice(0, -1), String(parent.at(-1)), key === undefined ? [value] : { [key]: value });
      return;
    }
    if (this.document.isEmpty(parent)) this.receipt[CONTAINER + JSON.stringify(parent)] = this.document.padding(parent);
    this.document.insert(parent, key ?? (container as unknown[]).length, value);
  }

  /** Says that the container at a path holds an entry of ours. */
  holdsOurs(path: JsonPath): void {
    if (!this.adopting) return;
    for (let depth = 0; depth <= path.length; depth++) {
      this.receipt[CONTAINER + JSON.stringify(path.slice(0, depth))] ??= depth === 0 ? "" : null;
    }
  }

  undoEmptiedContainers(): void {
    for (const [key, path] of this.#containers().sort(([, a], [, b]) => b.length - a.length)) {
      if (!this.document.isEmpty(path)) continue;
      const padding = this.receipt[key];
      if (typeof padding === "string") this.document.setPadding(path, padding);
      else this.document.remove(path);
      delete this.receipt[key];
    }
  }

  #containers(): [string, JsonPath][] {
    const keys = Object.keys(this.receipt).filter((key) => key.startsWith(CONTAINER));
    return keys.map((key) => [key, JSON.parse(key.slice(CONTAINER.length))]);
  }
}

/** The object that a file of comments alone needs after them. Any other file needs nothing. */
function missingRoot(text: string | null, dialect?: Dialect): string {
  if (!text || isBlank(text) || !dialect?.comments || !isBlank(stripComments(text))) return "";
  return withParagraph(text, ["{}"]).slice(text.length);
}

/** Agents read a missing or blank file as an empty object. */
export function openJson(path: string, text: string | null, dialect?: Dialect): JsonDocument {
  const skeleton = () => `${text?.startsWith("\uFEFF") ? "\uFEFF" : ""}{}${newlineOf(text ?? "")}`;
  return new JsonDocument(
    path,
    text === null || isBlank(text) ? skeleton() : text + missingRoot(text, dialect),
    dialect,
  );
}

export function jsonFile(path: string, parts: Part[], dialect?: Dialect): ConfigFile {
  return {
    path,
    edit(original, receipt, on) {
      const document = openJson(path, original, dialect);
      const before = document.isEmpty([]);
      const hadOurs = parts.filter((part) => part.isPresent(document)).length > 0;
      const editor = new JsonEditor(document, receipt ?? {}, hadOurs && !receipt);
      for (const part of parts) part.apply(editor, on);
      editor.undoEmptiedContainers();
      const after = document.isEmpty([]);
      const text = document.finish();
      const { root: earlier, ...kept } = editor.receipt;
      const root = before ? missingRoot(original, dialect) : earlier;
      const edit = { text, receipt: root && !after ? { ...kept, root } : kept, findings: editor.findings, hadOurs };
      if (root && after && text.endsWith(root)) return { ...edit, text: text.slice(0, -root.length) };
      return keepBlank(original, edit, { before, after: after && /^\s*\{\s*\}\s*$/.test(text) });
    },
  };
}
