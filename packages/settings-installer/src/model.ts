export const AGENT_IDS = ["claude", "codex", "gemini", "cursor", "vscode"] as const;
export type AgentId = (typeof AGENT_IDS)[number];

export interface HookEntry {
  event: string;
  matcher?: string;
  /** Written to the agent's file as it is. */
  handler: Record<string, unknown>;
}

/** What connecting puts into an agent. The installer treats it as plain data. */
export interface Kit {
  /** The folder on this machine that the entries lead to. It must not show in a file that git tracks. */
  folder: string;
  hooks: HookEntry[];
  /** Entries that are not wanted here but may stay: another machine that shares the file may want them. */
  spareHooks: HookEntry[];
  /** A command hook is ours if it names this file, and a prompt hook if it opens with these words. */
  marks: { script: string; prompt: string };
  server: { name: string; script: string; command: string; args: string[]; env?: Record<string, string> };
  allowRules: string[];
  commands: { file: string; text: string }[];
}

/** Where to connect: a user's account on some system, and perhaps just one of their repositories. */
export interface Place {
  platform: NodeJS.Platform;
  home: string;
  /** The value of the agent's `folderVariable`, if it is set. */
  relocated?: string;
  project?: string;
  /** The folder of Claude Code's managed settings, if it is not the system's usual one. */
  policy?: string;
}

/** What connect added to one file that the file itself cannot show, in keys of the file's format. */
export type Receipt = Record<string, string | null>;

export interface Finding {
  kind: "missing" | "doubled" | "outdated" | "unwanted";
  /** Such as "the Stop hook". */
  what: string;
}

export interface Edit {
  /** Null for no file. */
  text: string | null;
  receipt: Receipt;
  /** How the file differed from what was asked for. */
  findings: Finding[];
  /** Whether it held an entry that is unmistakably ours. */
  hadOurs: boolean;
}

export interface ConfigFile {
  path: string;
  /** Pure. Gives the file with our entries (`on`) or without them. */
  edit(text: string | null, receipt: Receipt | undefined, on: boolean): Edit;
}

/** Everything that the installer knows about one agent. */
export interface Agent {
  id: AgentId;
  name: string;
  /** The program on PATH. */
  program: string;
  /** The environment variable that moves its config. */
  folderVariable?: string;
  /** The user's config folder, whose presence shows that the agent is installed. */
  folder(place: Place): string;
  /** In the order of writing: the hooks come last, since they ask for what the other files provide. */
  files(place: Place, kit: Kit): ConfigFile[];
  /** Files where our entries do no good, each with the script that such an entry names. */
  wrongFiles?(place: Place, kit: Kit): (ConfigFile & { script: string })[];
  /** The first version that knows each event or type of handler that was not always there. */
  since?: Record<string, string>;
  /** What keeps our entries from working though they are in place. */
  obstacles?(place: Place, kit: Kit): Obstacle[];
}

export interface Obstacle {
  /** A few words for the agent's row, such as "needs your trust in Codex". */
  brief: string;
  message: string;
}

export const NO_HOOKS = "but hooks are switched off";
export const NO_SERVER = "but the memory server is not allowed";

export interface Connection {
  agent: Agent;
  place: Place;
  kit: Kit;
}

export interface Change {
  path: string;
  before: string | null;
  after: string | null;
}
