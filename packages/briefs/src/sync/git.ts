import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { errorCode } from "../disk/files.ts";
import { gitEnvironment } from "../git/environment.ts";
import { Refusal } from "../model.ts";
import { clip, oneLine } from "../notes/text.ts";
import { withoutPassword } from "./remotes.ts";

const UNATTENDED_MS = 10 * 60_000;
/** Nobody is asked at a terminal, and a server that stays silent for a minute is given up. */
const UNATTENDED = {
  GIT_TERMINAL_PROMPT: "0",
  GCM_INTERACTIVE: "never",
  GIT_HTTP_LOW_SPEED_LIMIT: "1",
  GIT_HTTP_LOW_SPEED_TIME: "60",
};
const SETTINGS = ["gc.autoDetach=false", "maintenance.autoDetach=false", "core.ignoreCase=false", "push.gpgSign=false"];

const BOILERPLATE = /^hint:.*|(?<=\n)fatal: Could not read from remote[\s\S]*|^(?:fatal|error): /gm;

/** Git ran and failed. The message is what it said. */
export class GitFailure extends Refusal {}

export type Git = (args: string[], input?: Iterable<string | Uint8Array>) => Promise<Buffer>;

/** The user's own git, with their config and credentials. Only if someone is `attending` may it ask for a password. */
export function gitAt(repository: string, { attending, url }: { attending: boolean; url: string }): Git {
  const env = gitEnvironment();
  // In a session of its own, ssh has no terminal to ask at, and git's helpers can be ended along with it.
  const detached = !attending && process.platform !== "win32";
  return async (args, input = []) => {
    const child = spawn(
      "git",
      [`--git-dir=${repository}`, ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args],
      {
        env: { ...env, LC_ALL: "C", ...(attending ? {} : UNATTENDED) },
        detached,
        windowsHide: true,
      },
    );
    // When git stops reading, its own words say why.
    const fed = pipeline(input, child.stdin).catch((error) => {
      if (!/^(?:EPIPE|EOF|ENOTCONN|ERR_STREAM_\w+)$/.test(errorCode(error) ?? "")) throw error;
    });
    const ended = once(child, "close").catch((error) => {
      throw errorCode(error) === "ENOENT" ? new Refusal("Sync needs git, which is not on PATH.") : error;
    });
    const { pid } = child;
    const stop = () => (detached && pid ? process.kill(-pid) : child.kill());
    const limit = attending ? undefined : setTimeout(stop, UNATTENDED_MS);
    child.on("exit", () => clearTimeout(limit)).on("error", () => clearTimeout(limit));
    const [[code], output, said] = await Promise.all([ended, buffer(child.stdout), text(child.stderr), fed]);
    if (code === 0) return output;
    const cause = oneLine(withoutPassword(url, said).replace(BOILERPLATE, ""));
    throw new GitFailure(code === null ? "Git took too long, or was stopped." : clip(cause, 500));
  };
}
