// The hook loads this file, so it uses no library. Every pattern is bounded or cannot restart inside a run that it
// has scanned, which keeps the time linear.
import { PROVIDER_KEYS } from "./secret-keys.ts";

export interface Secret {
  /** In words for the user, such as "GitHub token". */
  kind: string;
  start: number;
  end: number;
}

// A key may follow an escape such as `\n`, `%3D` or a colour code, whose last character is a letter.
const PROVIDER_KEY = new RegExp(
  String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-F]{2}|\[[\d;]{0,20}m)(?:${PROVIDER_KEYS.map(([, key]) => `(${key.source})`).join("|")})`,
  "g",
);

const TEMPLATE = /^(?:\$[A-Za-z_]\w*$|\$\d$|\$env:|%\w+%?$|%\(|\[)|\$[{(]|^[{<]|\{\{|#\{|\.\.\.|…|\*\*\*|^x+$|x{6}/i;
const STAND_IN =
  /^(?:(?:my|the|db|new|old|user)?[_-]?(?:pass(?:word|wd)?|pwd?|token)|(?:your|example|dummy|fake|placeholder|changeme|change[_-]me|replace|redacted|masked)[a-z_-]*|x-oauth-basic)$/i;
const COMMON_WORD =
  /^(?:postgres|mysql|string|required|optional|undefined|hidden|secret|testing|default|prompt|always|(?:en|dis)abled)$/i;
/** What a sentence about passwords goes on with: an algorithm, a ticket, "8-character". */
const JARGON =
  /^(?:(?:argon2(?:id|i|d)?|[bs]crypt\d*|pbkdf2|sha-?\d+|aes-?\d+|base64|utf-?\d+|oauth2|\d{1,3}(?:fa)?(?=-))(?:-[a-z]+)*)$/i;
const MESSAGE =
  /\b(?:pass(?:e|word|phrase|wort)s?|please|enter|must|should|required|optional|invalid|incorrect|wrong|blank|empty|at least|characters|match|link|too (?:short|long|weak|common)|not (?:set|shown|given)|cannot)\b/i;
const TICKET = /^[A-Z]{2,10}-\d{1,5}$/;
const PATH_OR_URL = /^(?:~|\.{1,2})\/|^\/[a-z][\w.-]*(?:\/|$)|^[A-Za-z]:\\|^[a-z]+:\/\/|^arn:|^[\w/-]+\.[a-z]{2,4}$/;
const CODE = /^[A-Za-z_$][\w$]*(?:[!?]?\.[A-Za-z_$]|[([<]|::|->)/;
const ID = /^(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{40})$/i;

const isPlaceholder = (value: string) => TEMPLATE.test(value) || STAND_IN.test(value);

/** Generated, as opposed to words joined into a name, such as `oauth2_access_token`. */
function looksRandom(value: string): boolean {
  if (value.length < 12 || /[^\w+/=.~:|-]/.test(value)) return false;
  const changes = value.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0;
  const capitals = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return changes >= 3 || /\d{6}/.test(value) || (value.length >= 20 && changes + capitals >= value.length / 5);
}

function isAssignedSecret({ name = "", sign = "", quote, value = "", after = "" }: Groups): boolean {
  if (isPlaceholder(value) || PATH_OR_URL.test(value) || (!quote && CODE.test(value))) return false;
  if (!/pass|pwd/i.test(name)) return looksRandom(value) && !(/^token$/i.test(name) && ID.test(value));
  if (value.length < 6 || COMMON_WORD.test(value) || /^[A-Z]+(?:_[A-Z]+)+$/.test(value)) return false;
  if (!sign.includes("=") && (JARGON.test(value) || TICKET.test(value))) return false;
  if (/^(?:[a-z]+_)*(?:new|old|user|db|hashed)?_?password\d?$/i.test(value) && !quote) return false;
  if (/\d/.test(value)) return true;
  // With no digit, only the syntax tells a password from a variable or from the next word of a sentence.
  if (quote === "`" && /^[a-z]+(?:[A-Z][a-z]+)+$/.test(value)) return false;
  return quote ? !/^password/i.test(value) : sign === "=" && !/[,)]/.test(after);
}

/** A variable in capitals, as in an `.env` file, where a value may hold any character. */
function isVariableSecret({ name = "", sign, quote, value = "" }: Groups): boolean {
  if (isPlaceholder(value) || PATH_OR_URL.test(value) || /^\$\w+(?:[;&|),]|$)/.test(value)) return false;
  if (name === "_KEY") return looksRandom(value);
  if (sign === " ") return looksRandom(value);
  if (value.includes(" ")) return sign === "=" && name.startsWith("PASS") && !/password/i.test(value);
  if (!quote && (sign !== "=" || CODE.test(value) || /[.,;)]$/.test(value))) return false;
  return value.length >= 8 && /\d/.test(value) && /[!#$%&*;@^()]/.test(value);
}

/** Words in quotes, unless they are a form's label or message. */
function isPassphrase({ name = "", sign = "", quote, value = "" }: Groups): boolean {
  // A wallet's list of words has "link", "must" and others of a message.
  if (/mnemonic|seed/i.test(name) && /^[a-z]{3,8}(?: [a-z]{3,8}){11,}$/.test(value)) return true;
  if (!value.includes(" ") || isPlaceholder(value) || /\$\w|[\\/].*[\\/.]/.test(value) || MESSAGE.test(value))
    return false;
  if (/mnemonic|seed/i.test(name)) return value.split(" ").length >= 12;
  // In prose, quotes after the word "password" are mostly about something else.
  return /phrase|^--/i.test(name) || name === "PASSWORD" || (quote !== "`" && /[:=]/.test(sign));
}

const isPassword = ({ value = "" }: Groups) => !isPlaceholder(value) && !COMMON_WORD.test(value);
const isRandom = ({ value = "" }: Groups) => !isPlaceholder(value) && looksRandom(value.replaceAll("%", ""));

type Groups = Record<string, string | undefined>;

/** In each pattern the group `value` is the secret. A long one is not compiled until a text holds its `cue`. */
const SHAPES: { kind: string; cue?: RegExp; pattern: RegExp; accepts: (groups: Groups) => boolean }[] = [
  {
    kind: "private key",
    pattern:
      /(?<value>-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----)){0,20000}-----END [A-Z0-9 ]{0,40}-----|(?:(?:\s|\\[nr]){1,20}[A-Za-z0-9+/=]{16,}){1,400}))/dg,
    accepts: ({ value = "" }) => /[A-Za-z0-9+/]{16}/.test(value),
  },
  {
    kind: "JSON web token",
    pattern: /(?<=^|[^\w-]|\\[nrt]|\[[\d;]{0,20}m)(?<value>eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,})/dg,
    accepts: () => true,
  },
  {
    kind: "password",
    pattern:
      /:\/\/(?<user>[^\s:/"'`<>[\]]{0,128}):(?!\d{1,5}[/?,;])(?<value>[^\s/"`]{1,256}|[^\s@:"`]{1,256})@(?!sha\d+:)[\w[$]/dg,
    accepts: ({ user, value = "" }) => value !== user && !isPlaceholder(value),
  },
  {
    kind: "password",
    pattern:
      /\b(?:curl\s[^\n|;]{0,200}?(?<=\s)(?:-u|--user)[ =]["']?[\w.@-]{1,64}:|(?:mysql|mariadb)\w{0,5}\s[^\n|;]{0,200}?(?<=\s)-p["']?|sshpass -p ?["']?)(?<value>[^\s"'`]{6,256})/dg,
    accepts: isPassword,
  },
  {
    kind: "password",
    pattern: /(?:<[Pp]assword>|\b(?:PASSWORD|IDENTIFIED BY) ')(?<value>[^\s<']{6,256})(?=<\/|')/dg,
    accepts: isPassword,
  },
  {
    kind: "password",
    pattern:
      /(?:--pass(?:word|phrase)|\bpass(?:word|phrase) is|\blogin \S{1,64} password) ["'`]?(?<value>[^\s"'`]{5,255}[^\s"'`.,;)])/dgi,
    accepts: ({ value = "" }) =>
      /\d/.test(value) && /[a-z]{2}/i.test(value) && isAssignedSecret({ name: "pass", value }),
  },
  {
    kind: "password",
    cue: /pass|mnemonic|seed/i,
    pattern:
      /(?<!\b(?:forgot|reset|change|show|hide)_?|\? ["'])(?<name>(?:--)?pass(?:word|wd|phrase)|db_pass|mnemonic|seed[ _]?phrase)(?<sign>(?:\\?["']\]?|\*\*)?[ \t]{0,32}(?::=|=>|[:=])(?:\*\*)?[ \t]{0,32}| is | )\\?(?<quote>["'`“])(?=(?<value>[\w\xc0-\u1fff](?:(?!\k<quote>)[^\n\\”]){5,255}(?<! ))\\?(?:\k<quote>|”))/dgi,
    accepts: isPassphrase,
  },
  {
    kind: "access token",
    pattern:
      /(?:https?:\/\/(?=\w{20,256}@)|[?&](?:sig|X-(?:Amz|Goog)-Signature)=|--(?:[a-z]{2,8}-)?(?:api-key|token|secret) ["']?|"auth": ?"|\bCookie: [^\n]{0,200}?(?:session|sid|auth)\w{0,12}=)(?<value>[\w+/%.=-]{20,2048})/dgi,
    accepts: isRandom,
  },
  {
    kind: "credential",
    cue: /PASS|SECRET|_KEY/,
    pattern:
      /(?<name>PASS(?:WORD|PHRASE)|SECRET(?:_KEY)?|API_KEY|(?<!PUBLIC|PUBLISHABLE|CACHE|IDEMPOTENCY)_KEY)(?<sign> ?= ?|: | )(?<quote>["'])?(?<value>(?<=["'])(?:(?!\k<quote>)[^\n\\]){8,512}(?=\k<quote>)|(?<!["'])[^\s"'`\\]{8,512})/dg,
    accepts: isVariableSecret,
  },
  {
    kind: "access token",
    pattern:
      /\b(?:Bearer|(?<header>Authorization["']?[:=] ?["']?)(?:Bearer|Basic|Token)) (?<value>[\w+/.~-]{8,}={0,2})/dgi,
    accepts: ({ header, value = "" }) =>
      !isPlaceholder(value) && (looksRandom(value) || (header !== undefined && /=$|[a-z][A-Z]{2}/.test(value))),
  },
  {
    kind: "credential",
    cue: /pass|pwd|secret|key|token/i,
    pattern:
      /(?<name>pass(?:word|wd|phrase)|_pass|[_;]pwd|secret(?:_key_base)?|api key|key-data|(?:api|access|secret|private|account|signing|encryption|master)[_-]?key|(?:(?:access|auth|api|refresh)[_-]?|_)?(?<!(?:page|next|continuation|sync)[_-]?)token)(?:\\?["']\]?|\*\*|: ?str(?:ing)?(?= ?=))?(?<sign>[ \t]{0,32}(?::=|=>|[:=])(?:\*\*)?[ \t]{0,32})(?<quote>\\?["'`])?(?<value>(?<=")[^\s"\\]{4,512}(?=\\?")|(?<=["'`])[^\s"'`\\]{4,512}(?=\\?["'`])|(?<!["'`])[^\s"'`\\,;&)=][^\s"'`\\,;&)]{2,511}[^\s"'`\\,;&).}\]])(?=(?<after>.?))/dgi,
    accepts: isAssignedSecret,
  },
];

/** A short name, a UUID or a time: most fields of a record, and no reason to compile the patterns. */
const HARMLESS = /^(?:[\w/.-]{0,19}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[\d-]{10}T[\d:.]{12}Z)$/;

/** The secrets in a text, in order and never overlapping. */
export function findSecrets(text: string): Secret[] {
  if (HARMLESS.test(text)) return [];
  const found: Secret[] = [];
  for (const match of text.matchAll(PROVIDER_KEY)) {
    const provider = PROVIDER_KEYS.find((_, index) => match[index + 1] !== undefined);
    if (!provider || /[_-](?:x{12}|X{12})|your[_-]|YOUR[_-]/.test(match[0])) continue;
    found.push({ kind: provider[0], start: match.index, end: match.index + match[0].length });
  }
  for (const { kind, cue, pattern, accepts } of SHAPES) {
    if (cue && !cue.test(text)) continue;
    for (const match of text.matchAll(pattern)) {
      const range = match.indices?.groups?.value;
      if (range && accepts(match.groups ?? {})) found.push({ kind, start: range[0], end: range[1] });
    }
  }
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else secrets.push(secret);
  }
  return secrets;
}

// A mask can uncover a secret that the masked one was hiding from a pattern, so masking repeats.
const MAX_PASSES = 8;

/** Replaces each secret with a label such as `[masked GitHub token]`. Masking again changes nothing. */
export function maskSecrets(text: string): string {
  let masked = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const secrets = findSecrets(masked);
    if (secrets.length === 0) break;
    const pieces = secrets.map(({ kind, start }, i) => `${masked.slice(secrets[i - 1]?.end, start)}[masked ${kind}]`);
    masked = pieces.join("") + masked.slice(secrets.at(-1)?.end);
  }
  return masked;
}
