import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../model.ts";

export const errorCode = (error: unknown) => (error as NodeJS.ErrnoException).code;

export const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

export const removePath = (path: string) => rmSync(path, { recursive: true, force: true });

/** Returns the first folder that it had to make, if any. */
export function makeFolder(path: string): string | undefined {
  try {
    return mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    // On a read-only disk, Node says that the folder does not exist. Only the plain call names the cause.
    if (errorCode(error) !== "ENOENT" || dirname(path) === path) throw error;
    makeFolder(dirname(path));
    mkdirSync(path, 0o700);
    return path;
  }
}

export function listFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    throw error;
  }
}

/** A path below `root`, refused if any step of it is a link: agents can write there, and a link could lead anywhere. */
export function pathInside(root: string, ...parts: string[]): string {
  let path = root;
  for (const part of parts) {
    path = join(path, part);
    if (statOf(path)?.isSymbolicLink()) throw new Refusal(`${path} is a link, and Debrief follows none. Remove it.`);
  }
  return path;
}

export function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes > limit) throw new Refusal(`${what} is over the limit of ${limit / 1024 / 1024} MB. Nothing was saved.`);
}

/** The text of a regular file. A link, a pipe, a device, too many bytes or anything but UTF-8 is refused. */
export function readPlainText(path: string, limit: number): string {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stat = fstatSync(file);
    if (!stat.isFile()) throw new Refusal("It is not a regular file.");
    checkSize("It", stat.size, limit);
    return decodeText(readFileSync(file), "It");
  } finally {
    closeSync(file);
  }
}

export function decodeText(bytes: Uint8Array, what: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${what} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** A reader sees the old content or the new, never a part. With `flush` it also survives a power cut. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { flush = false, mode = 0o600 } = {},
): void {
  makeFolder(dirname(path));
  const temporary = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(temporary, content, { mode, flag: "wx", flush });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Reads local state, where a missing or damaged file means that nothing is known. */
export function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) as T;
  } catch {
    return undefined;
  }
}

export const writeJson = (path: string, value: unknown) => writeAtomically(path, JSON.stringify(value));
