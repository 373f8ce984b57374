import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, relative } from "node:path";

function holds(path: string, bytes: string | Buffer) {
  try {
    return readFileSync(path).includes(bytes);
  } catch (error) {
    // A running app replaces files all the time.
    if (error.code === "ENOENT") return false;
    throw error;
  }
}

/** The files below a folder that hold these bytes. */
export const filesHolding = (folder: string, bytes: string | Buffer) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => holds(path, bytes))
    .map((path) => relative(folder, path));

/** Every file, folder and link under a folder, with its mode and bytes, but for Debrief's own support folder. */
export function snapshot(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [relative(folder, path), path];
  });
  const describe = (path: string) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
    return stats.isDirectory() ? "folder" : `${stats.mode.toString(8)} ${readFileSync(path, "latin1")}`;
  };
  return Object.fromEntries(
    entries.filter(([name]) => !name.startsWith(".debrief")).map(([name, path]) => [name, describe(path)]),
  );
}
