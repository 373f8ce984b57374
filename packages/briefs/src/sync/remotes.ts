// What this machine remembers of its remotes. Local state: nothing that arrives can change it.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { listFolder, readJson, removePath, writeJson } from "../disk/files.ts";
import { statePath } from "../disk/paths.ts";
import { askGit } from "../git/checkout.ts";
import { digest } from "../ids.ts";
import { Refusal } from "../model.ts";
import { maskSecrets } from "../secrets.ts";
import type { SyncChoice, SyncRemote } from "./model.ts";
import type { Settled } from "./settled.ts";

interface Status extends Partial<Pick<SyncRemote, "synced" | "skipped" | "problem">> {
  /** Where the last sync left off: for every chosen project under "", or for one under its id. */
  settled?: Record<string, Settled>;
  /** Folders of `memory/` that came from this remote as part of a chosen project. */
  arrived?: string[];
}

export const remoteId = (url: string) => digest(url).slice(0, 16);

export const remotePath = (home: string, url: string, ...parts: string[]) =>
  statePath(home, "sync", "remotes", remoteId(url), ...parts);

export const listChoices = (home: string) =>
  listFolder(statePath(home, "sync", "remotes")).flatMap(
    ({ name }) => readJson<SyncChoice>(statePath(home, "sync", "remotes", name, "choice.json")) ?? [],
  );

export const writeChoice = (home: string, choice: SyncChoice) =>
  writeJson(remotePath(home, choice.url, "choice.json"), choice);

export const statusOf = (home: string, url: string) => readJson<Status>(remotePath(home, url, "status.json")) ?? {};

export const updateStatus = (home: string, url: string, change: Status) =>
  writeJson(remotePath(home, url, "status.json"), { ...statusOf(home, url), ...change });

/** Also removes this machine's copy of its history. Memory and the remote stay as they are. */
export const forgetRemote = (home: string, url: string) => removePath(remotePath(home, url));

/** Takes the password of an address out of a text, whatever it looks like. A long user name may be a token. */
export function withoutPassword(url: string, text: string): string {
  const [, token, password] = /^https?:\/\/([^/:]{20,}(?::.*)?)@|^\w+:\/\/[^/:]*:(.+)@/i.exec(url) ?? [];
  const secret = password ?? token;
  return maskSecrets(secret ? text.replaceAll(`${secret}@`, "[masked password]@") : text);
}

export const shownUrl = (url: string) => withoutPassword(url, url);

/** The remembered remote at an address, though it may be remembered with other credentials. */
export function choiceAt(home: string, url: string): SyncChoice | undefined {
  const place = (address: string) => address.replace(/^(https?:\/\/)[^/]*@/i, "$1");
  return listChoices(home).find((choice) => place(choice.url) === place(url));
}

export const listRemotes = (home: string): SyncRemote[] =>
  listChoices(home).map((choice) => {
    const { synced, skipped = [], problem } = statusOf(home, choice.url);
    return { ...choice, id: remoteId(choice.url), url: shownUrl(choice.url), synced, skipped, problem };
  });

const isAddress = (text: string) => /^[^/]+:/.test(text);

/** A remote as git will be given it. It may also be the name of a remote in one of `folders`, or a path from there. */
export function remoteUrl(given: string, folders: string[] = []): string {
  const text = given.trim().replace(/^~(?=[\\/])/, homedir);
  // Git takes `name::address` as a program to run.
  if (!text || /^-|^[\w+.-]+::|\p{Cc}/u.test(text)) throw new Refusal("That is not the address of a git remote.");
  if (isAbsolute(text)) return resolve(text);
  if (isAddress(text)) return text;
  for (const folder of folders) {
    const address = askGit(folder, ["remote", "get-url", "--", text])?.trim() ?? text;
    if (isAddress(address)) return address;
    if (existsSync(resolve(folder, address))) return resolve(folder, address);
  }
  throw new Refusal(`${shownUrl(text)} is not the address of a git remote. Give one like git@host:you/memory.git.`);
}
