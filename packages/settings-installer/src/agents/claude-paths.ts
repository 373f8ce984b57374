import type { Place } from "../model.ts";
import { pathIn } from "./paths.ts";

const POLICY_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

export const claudeFolder = (place: Place) => place.relocated ?? pathIn(place, place.home, ".claude");

export function claudePaths(place: Place) {
  const inProject = (name: string) => place.project && pathIn(place, place.project, ".claude", name);
  return {
    state: pathIn(place, place.relocated ?? place.home, ".claude.json"),
    user: pathIn(place, claudeFolder(place), "settings.json"),
    project: inProject("settings.json"),
    local: inProject("settings.local.json"),
    commands: inProject("commands") ?? pathIn(place, claudeFolder(place), "commands"),
    policy: place.policy ?? POLICY_FOLDERS[place.platform] ?? "/etc/claude-code",
  };
}

/** Where `.claude.json` keeps what is particular to a place. */
export const stateOfPlace = ({ project, platform }: Place): string[] =>
  project ? ["projects", platform === "win32" ? project.replaceAll("\\", "/") : project] : [];

export interface SettingsFile {
  path: string;
  scope: "user" | "project" | "local";
  project?: string;
}

/** The settings that Claude Code reads in a place, each overriding those before it. */
export function claudeSettingsFiles(place: Place): SettingsFile[] {
  const paths = claudePaths(place);
  return (["user", "project", "local"] as const).flatMap((scope) => {
    const path = paths[scope];
    if (scope === "user") return { path: paths.user, scope };
    return path && path !== paths.user ? { path, scope, project: place.project } : [];
  });
}
