import { cpSync, globSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "rolldown";

const copied = new Set<string>();

/** Copies the licence of each package that goes into a bundle to `dist/licences`, since minifying drops the notices. */
export const licences = (): Plugin => ({
  name: "licences",
  writeBundle() {
    for (const id of this.getModuleIds()) {
      const [folder, name] = /^[^\0].*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id.replaceAll("\\", "/")) ?? [];
      if (!folder || !name || copied.has(name)) continue;
      copied.add(name);
      for (const file of globSync("{LICEN[CS]E,licen[cs]e,NOTICE}*", { cwd: folder })) {
        cpSync(join(folder, file), join(import.meta.dirname, "../dist/licences", name, file), { recursive: true });
      }
    }
  },
});
