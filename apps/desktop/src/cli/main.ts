import { Command } from "commander";
import { version } from "../../../../package.json";
import { addBriefCommands } from "./briefs.ts";
import { addCheckCommands } from "./checks.ts";
import { addConnectCommands } from "./connect.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addEditCommands } from "./edits.ts";
import { addHookCommands } from "./hooks.ts";
import { addOpenCommand } from "./open.ts";
import { addProjectCommands } from "./projects.ts";
import { addSearchCommands } from "./search.ts";
import { addServeCommand } from "./serve.ts";
import { addSyncCommand } from "./sync.ts";
import { addTransferCommands } from "./transfer.ts";

const program = new Command("debrief")
  .description("Briefs, reports and task notes for coding agents.")
  .version(version)
  .showSuggestionAfterError();

addBriefCommands(program);
addSearchCommands(program);
addEditCommands(program);
addProjectCommands(program);
addTransferCommands(program);
addSyncCommand(program);
addConnectCommands(program);
addDoctorCommand(program);
addHookCommands(program);
addCheckCommands(program);
addOpenCommand(program);
addServeCommand(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

// Left to itself, commander would take the packaged app's arguments to start one place earlier.
program.parseAsync(process.argv, { from: "node" }).catch((error: Error) => {
  process.stderr.write(`debrief: ${error.message}\n`);
  process.exitCode = 1;
});
