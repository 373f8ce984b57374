// Records are only ever added, or removed by a tombstone. So merging is a union: take in what is new, then send what
// the remote lacks.
import { setTimeout as pause } from "node:timers/promises";
import { shardStamps } from "../catalog/scan.ts";
import type { Memory } from "../memory.ts";
import { Refusal } from "../model.ts";
import { projectFolders, ringBell } from "../records/write.ts";
import type { Progress } from "../transfer/archive.ts";
import { type MemoryFile, outgoingBytes, storedFiles } from "../transfer/files.ts";
import { receive } from "../transfer/receive.ts";
import { GitFailure } from "./git.ts";
import { type Change, Mirror } from "./mirror.ts";
import type { SyncChoice, SyncResult } from "./model.ts";
import {
  choiceAt,
  forgetRemote,
  listChoices,
  remotePath,
  shownUrl,
  statusOf,
  updateStatus,
  writeChoice,
} from "./remotes.ts";
import { settledStamps, unsettledShards } from "./settled.ts";
import { chosenProjects, foldersWorkedOn, grownProjects, objectionsFor, withRelatives } from "./sharing.ts";

const ATTEMPTS = 8;
const RACE_LOST = /\[rejected\]|cannot lock ref|failed to update ref|incorrect old value|reference already exists/;
const BROKEN_COPY = /corrupt|bad object|not a tree object|object file .* is empty|not a git repository/;
const COULD_NOT_ASK = /terminal prompts disabled|Host key verification failed|Permission denied \(/;
const SKIPPED_KEPT = 20;

export interface SyncOptions extends Progress {
  /** Sync just this one of the chosen projects. */
  only?: string;
  /** Someone is at a terminal, and git may ask them for a password. */
  attending?: boolean;
}

const mirrorOf = (home: string, url: string, { attending = false }: SyncOptions) =>
  new Mirror(remotePath(home, url, "history.git"), url, { attending });

function explained(url: string, error: unknown, { attending }: SyncOptions): unknown {
  if (!(error instanceof GitFailure)) return error;
  const advice =
    !attending && COULD_NOT_ASK.test(error.message)
      ? " Run `debrief sync` in a terminal, where git can ask. Elsewhere it needs a credential helper or an SSH agent."
      : "";
  return new Refusal(`Could not sync with ${shownUrl(url)}. Nothing was lost.${advice} Git said: ${error.message}`);
}

function* changesFor(home: string, send: MemoryFile[], remove: MemoryFile[]): Iterable<Change> {
  for (const { path } of remove) yield [path, undefined];
  for (const file of send) yield [file.path, outgoingBytes(home, file)];
}

/** One fetch and one push. What it receives is added to `result` at once, since the push may have to be tried again. */
async function exchange(memory: Memory, choice: SyncChoice, mirror: Mirror, result: SyncResult, options: SyncOptions) {
  const { home } = memory;
  const { only = "", onProgress } = options;
  const chosen = chosenProjects(memory, choice).map(({ members }) => members);
  const own = chosen.filter((members) => !only || members.includes(only)).flat();
  const { settled = {}, arrived = [] } = statusOf(home, choice.url);
  const held = await mirror.fetch();

  const workedOn = foldersWorkedOn(home);
  const open = [...chosen.flat(), ...arrived.filter((folder) => !workedOn.has(folder))];
  const closed = projectFolders(home).filter((folder) => !open.includes(folder));
  const shared = [
    ...(choice.all && !only ? new Set([...own, ...held]) : await withRelatives(memory, mirror, held, own, closed)),
  ];
  const newcomers = shared.filter((folder) => !open.includes(folder));
  if (newcomers.length && !choice.all) updateStatus(home, choice.url, { arrived: [...arrived, ...newcomers] });
  result.otherProjects = held.filter((project) => !shared.includes(project)).length;

  const takeStamps = () => memory.read((catalog) => shardStamps(catalog, shared));
  const before = takeStamps();
  const changed = await mirror.changedSince(settled[only]?.commit);
  const shards = unsettledShards(settled[only], { projects: shared, stamps: before }, changed);
  const files = await mirror.list(shards ? [...shards, ...shared.map((project) => `${project}/attachments`)] : shared);
  const there = new Set(files.map(({ path }) => path));
  const source = {
    files,
    read: (wanted: MemoryFile[]) => mirror.read(wanted),
    recheck: (shards && changed) ?? there,
    objection: objectionsFor(memory, shared),
  };
  const { added, skipped, outdated } = await receive(memory, source, onProgress);
  result.received += added;
  result.skipped = skipped;

  for (const { path } of outdated) there.delete(path);
  const send = storedFiles(memory, shared, { ...choice, shards }).filter(({ path }) => !there.has(path));
  if (send.length || outdated.length) await mirror.push(changesFor(home, send, outdated));
  result.sent = send.length;
  if (!mirror.tip) return;
  const stamps = settledStamps(before, takeStamps(), skipped);
  updateStatus(home, choice.url, { settled: { ...settled, [only]: { commit: mirror.tip, projects: shared, stamps } } });
}

async function exchangeUntilDone(memory: Memory, choice: SyncChoice, options: SyncOptions): Promise<SyncResult> {
  const [grown] = grownProjects(memory, choice);
  if (grown) {
    throw new Refusal(
      `${grown.name} now takes in a folder that was not chosen. Review what would leave, and agree again.`,
    );
  }
  const mirror = mirrorOf(memory.home, choice.url, options);
  const result: SyncResult = { sent: 0, received: 0, skipped: [], otherProjects: 0 };
  for (let attempt = 1; ; attempt++) {
    try {
      await exchange(memory, choice, mirror, result, options);
      return result;
    } catch (error) {
      const { message } = error as Error;
      if (attempt === 1 && BROKEN_COPY.test(message)) mirror.discard();
      else if (attempt < ATTEMPTS && RACE_LOST.test(message)) await pause(Math.random() * 100 * attempt);
      // A record may have been damaged in place, which only a deep look finds and sets aside.
      else if (attempt === 1 && !(error instanceof GitFailure)) memory.refresh({ deep: true });
      else throw explained(choice.url, error, options);
    }
  }
}

/** Syncs with a remembered remote, and remembers how it went. */
export async function syncRemote(memory: Memory, url: string, options: SyncOptions = {}): Promise<SyncResult> {
  const { home } = memory;
  const choice = listChoices(home).find((each) => each.url === url);
  if (!choice) throw new Refusal(`${shownUrl(url)} is not set up for sync.`);
  try {
    const result = await exchangeUntilDone(memory, choice, options);
    const skipped = result.skipped.slice(0, SKIPPED_KEPT);
    updateStatus(home, url, { synced: new Date().toISOString(), skipped, problem: undefined });
    return result;
  } catch (error) {
    updateStatus(home, url, { problem: (error as Error).message });
    throw error;
  } finally {
    ringBell(home);
  }
}

/** Remembers a choice that the user has agreed to. A new remote has to answer first, so that a slip is not kept. */
export async function agreeToSync(memory: Memory, choice: SyncChoice, options: SyncOptions = {}): Promise<void> {
  const { home } = memory;
  const projects = choice.all ? [] : chosenProjects(memory, choice).flatMap(({ members }) => members);
  if (!choice.all && projects.length === 0) throw new Refusal("Choose at least one project.");
  const before = choiceAt(home, choice.url);
  if (before?.url !== choice.url) {
    try {
      await mirrorOf(home, choice.url, options).remoteTip();
    } catch (error) {
      forgetRemote(home, choice.url);
      throw explained(choice.url, error, options);
    }
  }
  writeChoice(home, { ...choice, projects });
  if (before && before.url !== choice.url) forgetRemote(home, before.url);
}
