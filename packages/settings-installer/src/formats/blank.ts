import type { Edit, Receipt } from "../model.ts";

export const isBlank = (text: string | null) => !text || /^\s*$/.test(text);

/**
 * Remembers that a file was absent or blank, and makes it so again once only its skeleton is left.
 * `emptiness` says whether the format sees no content in the file, before the edit and after it.
 */
export function keepBlank(original: string | null, edit: Edit, emptiness: { before: boolean; after: boolean }): Edit {
  const { file, ...rest } = edit.receipt;
  const was = isBlank(original) ? original : emptiness.before ? undefined : file;
  if (was === undefined) return { ...edit, receipt: rest };
  if (emptiness.after) return { ...edit, text: was, receipt: {} };
  return { ...edit, receipt: { ...rest, file: was } satisfies Receipt };
}
