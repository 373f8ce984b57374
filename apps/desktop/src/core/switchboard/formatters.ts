import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Formatter } from "@debrief/hook";
import { isFile } from "../connection/programs.ts";

const SCRIPTS = [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".json", ".jsonc", ".css"];

const PRETTIER_FILES = [
  ...["", ".json", ".json5", ".yaml", ".yml", ".toml"].map((ending) => `.prettierrc${ending}`),
  ...["js", "cjs", "mjs", "ts", "cts", "mts"].flatMap((ending) => [
    `.prettierrc.${ending}`,
    `prettier.config.${ending}`,
  ]),
];

/** What the project's config points to. Each command is ours: no text of the repository gets into one. */
function suggestFormatters(root: string): Formatter[] {
  const has = (...names: string[]) => names.some((name) => existsSync(join(root, name)));
  const read = (name: string) => (isFile(join(root, name)) ? readFileSync(join(root, name), "utf8") : "");
  const ruff = has(".venv/bin/ruff") ? ".venv/bin/ruff" : "ruff";
  const edition = /^edition\s*=\s*"(\d{4})"/m.exec(read("Cargo.toml"))?.[1] ?? "2021";
  const suggestions: [boolean, string, string[]][] = [
    [has("biome.json", "biome.jsonc"), "npx --no-install biome format --write --no-errors-on-unmatched", SCRIPTS],
    [
      has(...PRETTIER_FILES) || /"prettier"\s*:/.test(read("package.json")),
      "npx --no-install prettier --write --ignore-unknown",
      [...SCRIPTS, ".scss", ".less", ".html", ".vue", ".md", ".mdx", ".yaml", ".yml"],
    ],
    [
      has("ruff.toml", ".ruff.toml") || /^\[tool\.ruff\b/m.test(read("pyproject.toml")),
      `${ruff} format --force-exclude`,
      [".py", ".pyi"],
    ],
    [has("go.mod", "go.work"), "gofmt -w", [".go"]],
    // Otherwise rustfmt goes on to the modules that the file declares.
    [has("Cargo.toml"), `rustfmt --edition ${edition} --config skip_children=true`, [".rs"]],
  ];
  return suggestions.flatMap(([applies, command, extensions]) => (applies ? { command, extensions } : []));
}

/** The suggestions for files that no formatter of the user's has yet. */
export const unconfirmedFormatters = (root: string, confirmed: Formatter[]) =>
  suggestFormatters(root).filter(({ extensions: [main = ""] }) =>
    confirmed.every(({ extensions }) => extensions.length > 0 && !extensions.includes(main)),
  );
