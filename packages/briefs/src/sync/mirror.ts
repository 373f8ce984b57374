// A bare copy of a remote's branch. Nothing is ever checked out, so no link, hook or filter in it can act, and nothing
// is merged by git, so there are no conflicts. Each run writes refs of its own and takes no lock: runs can overlap, and
// one that is killed leaves nothing in the way.
import { existsSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { makeFolder, removePath } from "../disk/files.ts";
import { isProjectId, newId } from "../ids.ts";
import { Refusal } from "../model.ts";
import { byteLimit, type MemoryFile, parsePath } from "../transfer/files.ts";
import type { Content } from "../transfer/receive.ts";
import { type Git, gitAt } from "./git.ts";
import { SYNC_BRANCH } from "./model.ts";

const BRANCH = `refs/heads/${SYNC_BRANCH}`;
const ROOT = "memory/";
const BATCH_BYTES = 16 * 1024 * 1024;
/** A command line on Windows is short. */
const FOLDERS_AT_ONCE = 200;

const lines = (output: Buffer, separator = "\n") => output.toString().split(separator).filter(Boolean);
const newRef = () => `refs/sync/${newId("e")}`;

/** A file's new content, or nothing to remove it. */
export type Change = [path: string, bytes: Uint8Array | undefined];

export class Mirror {
  readonly #path: string;
  readonly #url: string;
  readonly #git: Git;
  #blobs = new Map<string, string>();
  /** The remote's commit when it was last fetched or pushed to. None while it has no such branch. */
  tip: string | undefined;

  constructor(path: string, url: string, options: { attending: boolean }) {
    this.#path = path;
    this.#url = url;
    this.#git = gitAt(path, { ...options, url });
  }

  async #create(): Promise<void> {
    const fresh = `${this.#path}.${newId("e")}`;
    makeFolder(dirname(fresh));
    try {
      await gitAt(fresh, { attending: false, url: this.#url })(["init", "--quiet", "--bare", "--template="]);
      if (!existsSync(this.#path)) renameSync(fresh, this.#path);
    } finally {
      removePath(fresh);
    }
  }

  /** Asks the remote where its branch is, which also shows that it can be reached. */
  async remoteTip(): Promise<string | undefined> {
    if (!existsSync(this.#path)) await this.#create();
    const refs = lines(await this.#git(["ls-remote", "--", this.#url, BRANCH]));
    return refs.map((ref) => ref.split("\t")).find(([, name]) => name === BRANCH)?.[0];
  }

  /** Returns the remote's projects. */
  async fetch(): Promise<string[]> {
    this.tip = await this.remoteTip();
    this.#blobs = new Map();
    if (!this.tip) return [];
    const refs = lines(await this.#git(["for-each-ref", "--format=%(refname) %(objectname)", "refs/sync"]));
    if (!refs.some((ref) => ref.endsWith(` ${this.tip}`))) {
      const plainly = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
      await this.#git(["fetch", ...plainly, "--", this.#url, `+${BRANCH}:${newRef()}`]);
    }
    // The tip's own ref keeps all that matters. Another run may have removed these first.
    const spent = refs.filter((ref) => !ref.endsWith(` ${this.tip}`)).map((ref) => `delete ${ref}\n`);
    if (spent.length > 20) {
      await this.#git(["update-ref", "--stdin"], spent).catch(() => {});
      // Git packs its objects after a fetch, which a machine that only sends never makes.
      await this.#git(["gc", "--auto", "--quiet"]).catch(() => {});
    }

    const folders = lines(await this.#git(["ls-tree", "-d", "-z", "--name-only", this.tip, "--", ROOT]), "\0");
    return folders.map((path) => path.slice(ROOT.length)).filter(isProjectId);
  }

  /** The regular files in some folders of the remote's `memory/` that have a place there. */
  async list(folders: string[]): Promise<MemoryFile[]> {
    const { tip } = this;
    const files: MemoryFile[] = [];
    for (let done = 0; tip && done < folders.length; done += FOLDERS_AT_ONCE) {
      const paths = folders.slice(done, done + FOLDERS_AT_ONCE).map((folder) => `${ROOT}${folder}/`);
      for (const entry of lines(await this.#git(["ls-tree", "-r", "-z", tip, "--", ...paths]), "\0")) {
        const [, blob = "", path = ""] = /^100\d{3} blob (\w+)\tmemory\/(.*)$/.exec(entry) ?? [];
        const file = parsePath(path);
        if (!file) continue;
        this.#blobs.set(path, blob);
        files.push(file);
      }
    }
    return files;
  }

  /** The paths that changed since a commit, or nothing if that cannot be told. */
  async changedSince(commit: string | undefined): Promise<Set<string> | undefined> {
    if (!commit || !this.tip) return undefined;
    return this.#git(["diff-tree", "-r", "-z", "--name-only", commit, this.tip, "--", ROOT]).then(
      (output) => new Set(lines(output, "\0").map((path) => path.slice(ROOT.length))),
      () => undefined,
    );
  }

  #catFile(option: string, files: MemoryFile[]): Promise<Buffer> {
    return this.#git(
      ["cat-file", option, "--buffer"],
      [files.map(({ path }) => `${this.#blobs.get(path)}\n`).join("")],
    );
  }

  async *#readBatch(batch: Map<MemoryFile, number>): AsyncIterable<Content> {
    const output = await this.#catFile("--batch", [...batch.keys()]);
    let end = -1;
    for (const [file, size] of batch) {
      const start = output.indexOf("\n", end + 1) + 1;
      end = start + size;
      yield [file, output.subarray(start, end)];
    }
  }

  async *read(files: MemoryFile[]): AsyncIterable<Content> {
    if (files.length === 0) return;
    const sizes = lines(await this.#catFile("--batch-check=%(objectsize)", files)).map(Number);
    if (sizes.some(Number.isNaN)) throw new Error("The copy of the remote's history is corrupt.");
    let batch = new Map<MemoryFile, number>();
    let bytes = 0;
    for (const [place, file] of files.entries()) {
      const size = sizes[place] ?? 0;
      if (size > byteLimit(file)) {
        yield [file, new Refusal(`It is over the limit of ${byteLimit(file) / 1024 / 1024} MB.`)];
        continue;
      }
      batch.set(file, size);
      bytes += size;
      if (bytes < BATCH_BYTES) continue;
      yield* this.#readBatch(batch);
      [batch, bytes] = [new Map(), 0];
    }
    if (batch.size) yield* this.#readBatch(batch);
  }

  /** Adds one commit to the remote's branch. Git refuses it if the branch has moved since the fetch. */
  async push(changes: Iterable<Change>): Promise<void> {
    const unnamed = `Debrief <debrief@localhost> ${Math.floor(Date.now() / 1000)} +0000\n`;
    const committer = await this.#git(["var", "GIT_COMMITTER_IDENT"]).then(String, () => unnamed);
    const parent = this.tip ? `from ${this.tip}\n` : "";
    function* stream(): Iterable<string | Uint8Array> {
      yield `commit ${newRef()}\nmark :1\ncommitter ${committer}data <<END\nSync memory\nEND\n${parent}`;
      for (const [path, bytes] of changes) {
        if (bytes) yield Buffer.concat([Buffer.from(`M 100644 inline ${ROOT}${path}\ndata ${bytes.length}\n`), bytes]);
        else yield `D ${ROOT}${path}\n`;
      }
      yield "\nget-mark :1\ndone\n";
    }
    const commit = String(await this.#git(["fast-import", "--quiet", "--done"], stream())).trim();
    await this.#git(["push", "--quiet", "--no-follow-tags", "--", this.#url, `${commit}:${BRANCH}`]);
    this.tip = commit;
  }

  /** It is only a copy, and the next fetch makes it again. */
  discard(): void {
    removePath(this.#path);
  }
}
