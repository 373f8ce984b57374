import { printParseErrorCode, stripComments, visit } from "jsonc-parser";
import { ConfigRefusal, lineAt } from "../refusal.ts";

export type JsonPath = (string | number)[];
export type JsonObject = Record<string, unknown>;

/** What an agent accepts beyond strict JSON. */
export interface Dialect {
  comments?: boolean;
  trailingCommas?: boolean;
  /** For a file of strict JSON that can be huge: the one path in it that is read or edited. */
  only?: JsonPath;
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const valueAt = (root: unknown, path: JsonPath): unknown =>
  path.reduce<unknown>(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined,
    root,
  );

/** The list at a path, or an empty one if there is anything else. */
export function listAt(root: unknown, path: JsonPath): unknown[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

/** A byte-order mark becomes a space, which keeps every offset. */
export const withoutMark = (text: string) => (text.startsWith("\uFEFF") ? ` ${text.slice(1)}` : text);

const STRING_OR_TRAILING_COMMA = /("(?:[^"\\]|\\.)*")|(?<![[{,]\s*),(?=\s*[\]}])/g;

function asStrict(source: string, { comments, trailingCommas }: Dialect): string {
  const bare = comments ? stripComments(source) : source;
  return trailingCommas ? bare.replace(STRING_OR_TRAILING_COMMA, "$1") : bare;
}

export function parseJson(file: string, text: string, dialect: Dialect = {}): JsonObject {
  const source = withoutMark(text);
  let value: unknown;
  try {
    value = JSON.parse(asStrict(source, dialect));
  } catch {
    throw syntaxRefusal(file, source, dialect);
  }
  if (!isObject(value)) throw new ConfigRefusal(file, "The file must hold one JSON object, in { }.", 1);
  return value;
}

/** A word is not quoted, since it may be a key or a password. */
function strayAt(source: string, offset: number): string {
  if (source.startsWith("<<<<<<<", offset)) return "a merge conflict";
  const point = source.codePointAt(offset) ?? 0;
  const sign = String.fromCodePoint(point);
  if (/\p{L}/u.test(sign)) return "a word without quotes";
  const code = `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
  return /[\p{C}\p{Z}]/u.test(sign)
    ? `an unexpected invisible character (${code})`
    : `an unexpected character, ${sign} (${code})`;
}

function syntaxRefusal(file: string, source: string, dialect: Dialect): ConfigRefusal {
  let first: { code: string; offset: number } | undefined;
  visit(
    source,
    { onError: (code, offset) => (first ??= { code: printParseErrorCode(code), offset }) },
    { disallowComments: !dialect.comments, allowTrailingComma: dialect.trailingCommas },
  );
  const refuse = (cause: string, offset: number) =>
    new ConfigRefusal(file, `The file is not valid JSON: ${cause}. Fix that and try again.`, lineAt(source, offset));
  const { code, offset } = first ?? { code: "InvalidSymbol", offset: 0 };
  const before = source.slice(0, offset).trimEnd();
  if (code === "InvalidCommentToken") return refuse("it has a comment", offset);
  if (before.endsWith(",") && /[\]}]/.test(source.charAt(offset)))
    return refuse("it has a trailing comma", before.length);
  const end = source.trimEnd().length;
  if (offset >= end || (code === "UnexpectedEndOfString" && !source.slice(offset, end).includes("\n"))) {
    return refuse("it ends too early, as if it was truncated", end);
  }
  if (code === "InvalidSymbol") return refuse(`it has ${strayAt(source, offset)}`, offset);
  return refuse(code.replace(/\B[A-Z]/g, " $&").toLowerCase(), offset);
}
