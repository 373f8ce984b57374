import { findSecrets } from "@debrief/briefs/store";
import type { Reply } from "../events.ts";
import { type Fields, text } from "../json.ts";
import type { SecretMode } from "../model.ts";

/** Ways in which a command may store what it is given. A wrong guess only costs a question. */
const WRITES = [
  />(?![>&]|\s*\/dev\/(?:null|stdout|stderr)\b)|>&\s*[^\d\s-]|\/dev\/stdin\b|\s(?:-o|--out(?:put|file)?)\b/,
  /\b(?:tee|sponge|dd|patch|sd|ed|ex|vim?|setx|htpasswd|crudini|crontab|Set-Content|Add-Content|Out-File)\s/,
  /\b(?:g?sed|perl|ruby|yq|g?awk)\b.{0,2000}\s(?:-[a-zA-Z]*i|--in-?place)/s,
  /[\s:](?:config|configure|login|set|add|put|create|update|apply|import|store|save|write|clone|init)(?:[\s-]|$)/,
  /[wW]rite\w{0,12}\(|appendFile|\bopen\(|set_key\(|file_put_contents|\b(?:INSERT|UPDATE|ALTER|insert|alter)\s/,
];

/** One plain word, which means the same inside any kind of quotes. */
const placeholder = (kind: string) => `MASKED_${kind.toUpperCase().replace(/\W+/g, "_")}`;

/** What to do about a shell command that holds a secret. The secret itself is never repeated. */
export function guardCommand(input: Fields, mode: SecretMode): Reply | undefined {
  const command = text(input.command) ?? "";
  const secrets = findSecrets(command);
  if (!secrets.length) return undefined;
  const kinds = [...new Set(secrets.map(({ kind }) => kind))];
  const found = `Debrief found a secret in this command (${kinds.join(", ")}).`;
  const advice = "Read it from an environment variable or a file, and keep it out of the command.";
  if (mode === "deny") return { permission: "deny", reason: `${found} ${advice}` };
  if (mode === "ask") return { permission: "ask", reason: found };

  const pieces = secrets.map(({ kind, start }, at) => command.slice(secrets[at - 1]?.end, start) + placeholder(kind));
  const replaced = pieces.join("") + command.slice(secrets.at(-1)?.end);
  if (WRITES.some((pattern) => pattern.test(replaced))) {
    return {
      permission: "ask",
      reason: `${found} It may write a file, where a placeholder could overwrite a real key.`,
    };
  }
  const context = `${found} It ran with ${kinds.map(placeholder).join(", ")} in its place, and may fail for that. ${advice}`;
  return { input: { ...input, command: replaced }, context };
}
