import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import { checkSize, pathInside, statOf, writeAtomically } from "./disk/files.ts";
import type { Memory } from "./memory.ts";
import { type Attachment, LIMITS, Refusal } from "./model.ts";
import { attachmentFolder, isAttachmentName } from "./records/layout.ts";
import type { Owner } from "./records/write.ts";
import { maskSecrets } from "./secrets.ts";
import { requireBrief } from "./turn/reports.ts";

export interface NewAttachment extends Attachment {
  bytes: Uint8Array;
}

/** Names that every file system accepts and keeps apart. */
export function withSafeNames<T extends Attachment>(attachments: T[]): T[] {
  const taken = new Set<string>();
  return attachments.map((attachment) => {
    const plain = maskSecrets(attachment.name.split(/[\\/]/).at(-1) ?? "")
      .normalize()
      .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-")
      .replace(/^[^\p{L}\p{N}_]+|[.-]+$/gu, "")
      .replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, "_");
    const ending = extname(plain).length <= 12 ? extname(plain) : "";
    const stem = [...plain.slice(0, plain.length - ending.length)].slice(0, 45).join("") || "file";
    let name = stem + ending;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}${ending}`;
    taken.add(name.toLowerCase());
    return { ...attachment, name };
  });
}

/** Text keeps its encoding. Latin-1 gives every byte back, so it serves for all the old ones. */
export function maskFile(content: Uint8Array): Uint8Array {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const isWide = bytes[0] === 0xff && bytes[1] === 0xfe && bytes.length % 2 === 0;
  if (!isWide && bytes.includes(0)) return bytes;
  const encoding = isWide ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  return Buffer.from(maskSecrets(bytes.toString(encoding)), encoding);
}

/** Writes a brief's attachments, with secrets in text files masked. Refuses before it writes any if one is too large. */
export function storeAttachments(home: string, { project, owner }: Owner, attachments: NewAttachment[]): void {
  for (const { name, bytes } of attachments) checkSize(`The attachment ${name}`, bytes.length, LIMITS.attachmentBytes);
  for (const { name, bytes } of attachments) {
    writeAtomically(pathInside(attachmentFolder(home, project, owner), name), maskFile(bytes), { flush: true });
  }
}

/** Where an attachment is on this machine, or nothing if it stayed on another. */
export function attachmentPath(memory: Memory, brief: string, name: string): string | undefined {
  if (!isAttachmentName(name)) throw new Refusal("That is not an attachment's name.");
  const path = pathInside(attachmentFolder(memory.home, requireBrief(memory.home, brief).project, brief), name);
  return statOf(path)?.isFile() ? path : undefined;
}
