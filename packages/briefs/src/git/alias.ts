import { askGit } from "./checkout.ts";

/** `host/owner/name` for every way to write a remote, without credentials. Null for a path on this machine. */
export function normalizeRemote(url: string): string | null {
  const [, host, path] =
    /^(?!file:)[a-z][a-z0-9+.-]*:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/(.+)$/i.exec(url) ??
    /^(?:[^/@]+@)?([^/:\\]{2,}):(?!\/\/)(.+)$/.exec(url) ??
    [];
  if (!host || !path) return null;
  return `${host}/${path.replace(/[?#].*/, "").replace(/^\/+|(\.git)?\/*$/g, "")}`.toLowerCase();
}

/** What a repository is known by on every machine: its remote or, lacking one, its first commit. */
export function aliasOf(root: string): string | null {
  const remotes = Array.from(
    (askGit(root, ["config", "--local", "--get-regexp", "^remote\\..*\\.url$"]) ?? "").matchAll(
      /^remote\.(.+?)\.url (.+)$/gm,
    ),
  );
  const url = (remotes.find(([, name]) => name === "origin") ?? remotes[0])?.[2];
  const remote = url && normalizeRemote(url.trim());
  if (remote) return `remote:${remote}`;
  const commit = askGit(root, ["rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"])?.trim();
  return commit ? `commit:${commit}` : null;
}
