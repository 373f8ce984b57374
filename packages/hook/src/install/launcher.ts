import { MARKER, REPOSITORY_VARIABLES, STATUS_ARGS } from "@debrief/briefs/store";
import { ASK_OPENING } from "../turn/ask.ts";
import { launcherName, SERVER_SCRIPT, shellWord } from "./place.ts";

export interface LauncherFile {
  /** Its name in the support folder's `bin`. */
  name: string;
  content: string;
  mode: number;
}

const ABOUT = "Written by Debrief. Starts one of the scripts beside it on the first runtime that still exists.";

const unixLauncher = (runtimes: string[]) => `#!/bin/sh
# ${ABOUT}
# An entry that sources it, to save a process, puts its path first.
case $1 in /*) [ -z "$ZSH_VERSION" ] || exec /bin/sh "$@" ;; *) set -- "$0" "$@" ;; esac
export DEBRIEF_HOME="\${1%/bin/*}" DEBRIEF_AGENT_PID="$PPID" ELECTRON_RUN_AS_NODE=1
# These are meant for the user's own programs. A preload could fail, print, or wait for a debugger.
export DEBRIEF_NODE_OPTIONS="$NODE_OPTIONS" NODE_OPTIONS=
script=$DEBRIEF_HOME/bin/$2
shift 2
for runtime in ${[...runtimes.map(shellWord), "node"].join(" ")}; do [ -x "$runtime" ] && break; done
case $script in */${SERVER_SCRIPT}) exec "$runtime" "$script" "$@" ;; esac

# Runs a command for at most $1 seconds.
within() {
  seconds=$1
  shift
  "$@" <&3 &
  command=$!
  { sleep $seconds; kill $command; } >/dev/null 3<&- &
  wait $command || { kill $!; return 1; }
  kill $!
}

# Starting a runtime is nearly all of a hook's cost, so look at the start of the event first. Stdin may never close.
exec 2>/dev/null 3<&0
event=$(export LC_ALL=C; within 0.2 dd bs=4096 count=16)
agent=$1 turn=/dev/null

# Sets $value to a string in the event. Fails if it is absent, escaped, or so far in that sh would be slow.
field() {
  case $event in *\\"$1\\":*) ;; *) return 1 ;; esac
  value=\${event%%\\"$1\\":*}
  [ \${#value} -lt 2000 ] || return 1
  value=\${event#*\\"$1\\":*\\"}
  value=\${value%%\\"*}
  case $value in '' | *\\\\*) return 1 ;; esac
}

# Only the end of the event looks like this: inside a string, a quote is escaped.
event_is_whole() {
  case $event in *[!\\\\]\\"} | *[!\\\\]\\":null} | *[!\\\\]\\":\\[\\]} | *[!\\\\]\\":true} | *[!\\\\]\\":false}) ;; *) return 1 ;; esac
}

session_is_unknown() {
  field conversation_id || field session_id || return 1
  case $value in *[!0-9A-Za-z_-]*) return 1 ;; esac
  turn=$DEBRIEF_HOME/state/turns/$value
  [ ! -e "$turn.json" ]
}

read_ask() { for line in root saved outcome sync subagents; do IFS= read -r $line || return 1; done; }

git_status() {
  unset ${REPOSITORY_VARIABLES.join(" ")}
  within 4 git --no-optional-locks -C "$root" ${STATUS_ARGS.join(" ")}
}

# A terminal that closes ends the runtime, which cannot be made to ignore that. A second run stores nothing twice.
settle() {
  trap '' HUP
  exec >/dev/null 3<&-
  "$runtime" "$script" --settle || "$runtime" "$script" --settle
}

# The stop after an ask gets no answer. It is noted for whoever next uses the store, which under automatic sync is a
# run of the hook that nobody waits for.
note_last_stop() {
  case $event in *\\"subagent\\"* | *\\"plan\\"* | *\\"session_crons\\":\\[{*) return 1 ;; esac
  case $agent$event in gemini* | *\\"stop_hook_active\\":true*) ;; *) return 1 ;; esac
  event_is_whole && [ ! -e "$turn.stopped" ] && read_ask <"$turn.asked" || return 1
  # A subagent that has ended is in no event, though the agent may not have its result yet.
  [ ! -e "$subagents" ] || [ "$turn.asked" -nt "$subagents" ] || return 1
  [ -e "$saved" ] && [ ! -e "$outcome" ] && root= sync=
  [ -z "$root" ] || (git_status) >"$turn.status" || return 1
  true >"$turn.stopped" || return 1
  # The hook has taken another event of this session meanwhile.
  [ -e "$turn.asked" ] || { rm -f "$turn.stopped"; return 1; }
  [ -z "$sync" ] || { settle & }
}

prompt_is_ordinary() {
  event_is_whole || return 1
  case $event in *'${MARKER.trim()}'* | *\\"/brief* | *\\"/debrief*) return 1 ;; esac
}

# Gemini gives an ask back as a prompt.
prompt_is_our_ask() {
  case $agent$event in gemini*\\"prompt\\":\\"'${ASK_OPENING}'*) ;; *) return 1 ;; esac
}

# Whether the path in field $2 is outside every folder that has commands for hook $1, and outside their worktrees.
folder_has_no() {
  [ -s "$DEBRIEF_HOME/state/$1.folders" ] || return 0
  field "$2" && [ ! -L "$value" ] || return 1
  [ -d "$value" ] || value=\${value%/*}
  here=$(cd -P "$value" && pwd) || return 1
  while IFS= read -r folder; do
    case $here/ in "$folder"/*) return 1 ;; esac
    for link in "$folder"/worktrees/*/gitdir; do
      IFS= read -r tree <"$link" || continue
      case $tree in [!/]*) return 1 ;; esac
      case $here/ in "\${tree%.git}"*) return 1 ;; esac
    done
  done <"$DEBRIEF_HOME/state/$1.folders"
  return 0
}

case $2 in
  prompt) prompt_is_ordinary && { prompt_is_our_ask || session_is_unknown; } && folder_has_no checks cwd && exit 0 ;;
  edit) folder_has_no format file_path && exit 0 ;;
  stop) { session_is_unknown || note_last_stop; } && exit 0 ;;
  subagent-stop | end) session_is_unknown && exit 0 ;;
esac

export NODE_COMPILE_CACHE="$DEBRIEF_HOME/index/code"
# The script gets what was read here on its stdin, and whatever is left on descriptor 3.
printf %s "$event" | "$runtime" "$script" "$@" --rest-on-3
exit 0
`;

function windowsLauncher(runtimes: string[]) {
  const lines = [
    "@echo off",
    `rem ${ABOUT}`,
    "setlocal DisableDelayedExpansion",
    // cmd reads a batch file in the console's code page, and a runtime's path may have accents.
    ...(runtimes.some((path) => /[^ -~]/.test(path)) ? ["chcp 65001 >nul <nul"] : []),
    'for %%H in ("%~dp0..") do set "DEBRIEF_HOME=%%~fH"',
    'set "ELECTRON_RUN_AS_NODE=1"',
    'set "NODE_COMPILE_CACHE=%DEBRIEF_HOME%\\index\\code"',
    'set "DEBRIEF_NODE_OPTIONS=%NODE_OPTIONS%"',
    'set "NODE_OPTIONS="',
    'set "runtime=node.exe"',
    ...runtimes
      .map((path) => path.replaceAll("%", "%%"))
      .map((path) => `if exist "${path}" set "runtime=${path}"`)
      .reverse(),
    '"%runtime%" "%~dp0%~1" %2 %3 2>nul',
    "exit /b 0",
  ];
  return `${lines.join("\r\n")}\r\n`;
}

/** The launcher for these runtimes: absolute paths of Node or Electron, best first. `node` on PATH is the last resort. */
export function launcherFiles(platform: NodeJS.Platform, runtimes: string[]): LauncherFile[] {
  const content = platform === "win32" ? windowsLauncher(runtimes) : unixLauncher(runtimes);
  return [{ name: launcherName(platform), content, mode: 0o700 }];
}
