import { isDeepStrictEqual } from "node:util";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { isObject, type JsonObject, valueAt, withoutMark } from "../json/parse.ts";
import { newlineOf, splice } from "../json/splice.ts";
import type { ConfigFile, Edit, Finding, Kit } from "../model.ts";
import { namesScript } from "../ownership.ts";
import { ConfigRefusal } from "../refusal.ts";
import { isBlank, keepBlank } from "./blank.ts";
import { withoutParagraph, withParagraph } from "./paragraph.ts";
import { hasFields, nameTaken, serverEntry, THE_SERVER } from "./server-part.ts";

export function parseToml(file: string, text: string) {
  try {
    const program = parseTOML(withoutMark(text), { tomlVersion: "latest" });
    const tables = program.body[0].body.filter((node): node is AST.TOMLTable => node.type === "TOMLTable");
    return { value: structuredClone(getStaticTOMLValue(program)) as JsonObject, tables };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const reason = `The file is not valid TOML: ${error.message.toLowerCase()}. Fix that and try again.`;
    throw new ConfigRefusal(file, reason, error.lineNumber);
  }
}

// JSON's strings, numbers and lists of them are TOML too.
function tomlValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  return isObject(value) ? `{ ${tomlLines(value).join(", ")} }` : JSON.stringify(value);
}

const tomlKey = (key: string) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));

const tomlLines = (fields: JsonObject) =>
  Object.entries(fields).map(([key, value]) => `${tomlKey(key)} = ${tomlValue(value)}`);

/** Sets keys in a table where it stands, so that the user's own keys and comments in it stay as they are. */
function withFields(source: string, table: AST.TOMLTable, fields: JsonObject): string {
  const keyOf = ({ key }: AST.TOMLKeyValue) => getStaticTOMLValue(key).join(".");
  const absent = Object.entries(fields).filter(([key]) => !table.body.some((pair) => keyOf(pair) === key));
  const end = table.range[1] + source.slice(table.range[1]).search(/\r?\n|$/);
  const added = tomlLines(Object.fromEntries(absent)).map((line) => newlineOf(source) + line);
  return table.body
    .filter((pair) => Object.hasOwn(fields, keyOf(pair)))
    .reduceRight(
      (text, pair) => splice(text, ...pair.value.range, tomlValue(fields[keyOf(pair)])),
      splice(source, end, end, added.join("")),
    );
}

/** The server as a table of its own in a TOML file. Comments and layout elsewhere are not touched. */
export function tomlServerFile(path: string, kit: Kit, servers: string, extra: JsonObject = {}): ConfigFile {
  const { name, script } = kit.server;
  const fields = { ...serverEntry(kit), ...extra };

  function rewrite(source: string, parsed: ReturnType<typeof parseToml>, entry: JsonObject | undefined): string {
    const ours = parsed.tables.filter(({ resolvedKey }) => resolvedKey[0] === servers && resolvedKey[1] === name);
    const rest = ours.reduceRight((text, { range }) => withoutParagraph(text, ...range), source);
    const stale = Object.entries(fields).filter(
      ([key, value]) => !isDeepStrictEqual(valueAt(parsed.value, [servers, name, key]), value),
    );
    const table = ours.find(({ resolvedKey }) => resolvedKey.length === 2);
    const inPlace = table && !ours.some(({ resolvedKey }) => stale.some(([key]) => key === resolvedKey[2]));
    let text = rest;
    if (entry && inPlace) text = withFields(source, table, Object.fromEntries(stale));
    else if (entry) text = withParagraph(rest, [`[${servers}.${name}]`, ...tomlLines(entry)]);
    const withEntry = (value: JsonObject, ourEntry: unknown) => ({
      ...value,
      [servers]: { ...(value[servers] as JsonObject), [name]: ourEntry },
    });
    try {
      const { value } = parseToml(path, text);
      if (isDeepStrictEqual(withEntry(value, valueAt(value, [servers, name])), withEntry(parsed.value, entry)))
        return text;
    } catch {
      // Refused below: the table that we added collides with an inline one.
    }
    const reason = `"${servers}" is written inline, which Debrief cannot edit. Use a [${servers}.NAME] table per server.`;
    throw new ConfigRefusal(path, reason);
  }

  return {
    path,
    edit(original, receipt, on) {
      const source = original ?? "";
      const parsed = parseToml(path, source);
      const existing = valueAt(parsed.value, [servers, name]) as JsonObject | undefined;
      const hadOurs = namesScript(existing, script);
      if (on && existing !== undefined && !hadOurs) throw new ConfigRefusal(path, nameTaken(kit));
      const settled = on ? existing !== undefined && hasFields(existing, fields) : !hadOurs;
      const kind = !on ? "unwanted" : hadOurs ? "outdated" : "missing";
      const findings: Finding[] = settled ? [] : [{ kind, what: THE_SERVER }];
      const text = settled ? source : rewrite(source, parsed, on ? { ...existing, ...fields } : undefined);
      const edit: Edit = { text, receipt: receipt ?? {}, findings, hadOurs };
      return keepBlank(original, edit, { before: isBlank(source), after: isBlank(text) });
    },
  };
}
