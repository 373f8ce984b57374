import { hash } from "node:crypto";
import type { ConfigFile, Finding } from "../model.ts";

/** A file that is ours from start to end. One that the user wrote or has edited is theirs, and is left alone. */
export function wholeFile(path: string, content: string, what: string): ConfigFile {
  const mark = (text: string) => `wrote ${hash("sha256", text)}`;
  return {
    path,
    edit(text, receipt, on) {
      const ours = text !== null && (text === content || mark(text) in (receipt ?? {}));
      if (text !== null && !ours) return { text, receipt: {}, findings: [], hadOurs: false };
      const wanted = on ? content : null;
      const kind = !on ? "unwanted" : ours ? "outdated" : "missing";
      const findings: Finding[] = text === wanted ? [] : [{ kind, what }];
      return { text: wanted, receipt: on ? { [mark(content)]: null } : {}, findings, hadOurs: false };
    },
  };
}
