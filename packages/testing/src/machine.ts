// The one way that tests and benchmarks start anything: a scratch HOME and an environment built from an allow-list.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const repositoryRoot = fileURLToPath(new URL("../../..", import.meta.url));
export const debriefScript = join(repositoryRoot, "bin/debrief.js");

const INHERITED = ["DISPLAY", "XAUTHORITY", "ELECTRON_OVERRIDE_DIST_PATH", "SystemRoot", "ComSpec", "PATHEXT"];
const SYSTEM_PATH = process.platform === "win32" ? [process.env.PATH] : ["/usr/bin", "/bin"];

function scratchEnvironment(home: string): Record<string, string> {
  return {
    ...Object.fromEntries(INHERITED.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []))),
    HOME: home,
    USERPROFILE: home,
    PATH: [dirname(process.execPath), ...SYSTEM_PATH].join(delimiter),
    DEBRIEF_POLICY_FOLDER: join(home, "..", "policy"),
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };
}

export interface RunOptions {
  cwd?: string;
  input?: string | Buffer;
  env?: Record<string, string>;
}

export type Machine = ReturnType<typeof createMachine>;

/** A user's computer in a temporary folder. `dispose` ends what it started and removes it. */
export function createMachine({ homeName = "home" } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "debrief-")));
  const home = join(root, homeName);
  const temporary = join(root, "tmp");
  for (const folder of [home, temporary]) mkdirSync(folder);
  const env = { ...scratchEnvironment(home), TMPDIR: temporary };
  const children = new Set<ReturnType<typeof spawn>>();

  function start(command: string, args: string[], options: RunOptions = {}) {
    const child = spawn(command, args, { cwd: options.cwd ?? home, env: { ...env, ...options.env } });
    children.add(child);
    child.on("exit", () => children.delete(child));
    return child;
  }

  function run(command: string, args: string[], options: RunOptions = {}) {
    const child = start(command, args, options);
    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
    // A program may exit without reading its input.
    child.stdin.on("error", () => {}).end(options.input);
    return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve, reject) => {
      child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
    });
  }

  const debrief = (args: string[], options?: RunOptions) => run(process.execPath, [debriefScript, ...args], options);

  const git = (cwd: string, ...args: string[]) =>
    execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();

  /** Writes a file, with the folders above it. */
  function write(path: string, content: string | Buffer) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  return {
    root,
    home,
    support: join(home, ".debrief"),
    env,
    start,
    run,
    git,
    write,
    /** Runs the built `debrief` command. */
    debrief,
    /** Runs it with `--json` and parses the answer; throws if it fails. */
    async json(args: string[], options?: RunOptions) {
      const { code, stdout, stderr } = await debrief([...args, "--json"], options);
      if (code !== 0) throw new Error(`debrief ${args[0]} exited with ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** A git repository under ~/code with a first commit of its own. */
    repository(name = "storefront", remote?: string) {
      const folder = join(home, "code", name);
      write(join(folder, "README.md"), `# ${name}\n`);
      git(folder, "init", "-q", "-b", "main");
      git(folder, "add", ".");
      git(folder, "commit", "-q", "-m", `Start ${name} in ${root}`);
      if (remote) git(folder, "remote", "add", "origin", remote);
      return folder;
    },
    dispose() {
      for (const child of children) child.kill("SIGKILL");
      rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
