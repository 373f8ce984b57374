/** A config file that Debrief will not or cannot change. Always thrown with every file as it was. */
export class ConfigRefusal extends Error {
  readonly file: string;
  /** The file, the line and the cause. */
  readonly summary: string;

  constructor(file: string, reason: string, line?: number) {
    const summary = `${file}${line ? `, line ${line}` : ""}: ${reason}`;
    super(`${summary} No file was changed.`);
    this.file = file;
    this.summary = summary;
  }
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export const READ_ONLY = "The file is read-only. Make it writable and try again.";
export const HARD_LINKED =
  "The file has a hard link, which a safe edit would cut. Put a symbolic link or a copy in its place and try again.";

const CAUSES: Record<string, string> = {
  EACCES: "Permission denied: the file or its folder is read-only, or belongs to another user.",
  EPERM: "Permission denied: the file is protected, or belongs to another user.",
  EROFS: "The file is on a read-only file system.",
  ENOSPC: "The disk is full. Free some space and try again.",
  EDQUOT: "Your disk quota is used up. Free some space and try again.",
  EFBIG: "The file would be larger than this system allows.",
  EBUSY: "The file cannot be replaced: it is in use, or is mounted by itself into a container.",
  ENOTDIR: "A part of that path is a file, not a folder.",
  ELOOP: "The path is a loop of symbolic links.",
  ELOCKED: "Another program is holding the file's lock. Try again in a moment.",
  ERR_ENCODING_INVALID_ENCODED_DATA: "The file is not UTF-8 text. Save it as UTF-8 and try again.",
};

/** Puts a failure of the file system into words. Anything else is a bug, and passes through. */
export function refusalFor(file: string, error: unknown): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  return code ? new ConfigRefusal(file, CAUSES[code] ?? `${message}.`) : error;
}

export function onFile<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw refusalFor(file, error);
  }
}

/** Passes over a refusal: one that Doctor reports anyway, or that would wrongly say that no file has changed. */
export function ifPossible<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof ConfigRefusal)) throw error;
    return undefined;
  }
}
