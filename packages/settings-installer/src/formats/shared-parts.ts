// Entries that the user could have written too. Only the receipt can say that one is ours to remove.
import type { Part } from "./json-file.ts";

export function rulesPart(path: string[], rules: string[]): Part {
  const prefix = `rule ${path.join(".")} `;
  return {
    isPresent(document) {
      document.list(path);
      return false;
    },
    apply(editor, on) {
      const { document, receipt, findings } = editor;
      const has = (rule: string) => document.list(path).includes(rule);
      if (editor.adopting && rules.some(has)) {
        editor.holdsOurs(path);
        for (const rule of rules.filter(has)) receipt[prefix + rule] = null;
      }
      for (const rule of on ? rules.filter((wanted) => !has(wanted)) : []) {
        findings.push({ kind: "missing", what: "an allow rule" });
        editor.add(path, undefined, rule);
        receipt[prefix + rule] = null;
      }
      for (const key of Object.keys(receipt).filter((name) => name.startsWith(prefix))) {
        const rule = key.slice(prefix.length);
        if (on && rules.includes(rule)) continue;
        delete receipt[key];
        if (!has(rule)) continue;
        findings.push({ kind: "unwanted", what: "an allow rule" });
        document.remove([...path, document.list(path).lastIndexOf(rule)]);
      }
    },
  };
}

/** A top-level key that the file's format demands. It goes again only if nothing else is left to need it. */
export function headerPart(key: string, value: unknown): Part {
  const mark = `header ${key}`;
  return {
    isPresent: () => false,
    apply(editor, on) {
      const { document, receipt } = editor;
      if (on && document.get([key]) === undefined) {
        editor.findings.push({ kind: "missing", what: `the "${key}" key` });
        editor.add([], key, value);
        receipt[mark] = null;
      }
      if (on || !(mark in receipt)) return;
      delete receipt[mark];
      editor.undoEmptiedContainers();
      if (document.get([key]) !== undefined && Object.keys(document.object(["hooks"])).length === 0)
        document.remove([key]);
    },
  };
}
