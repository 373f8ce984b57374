import { resolve } from "node:path";
import type { Command } from "commander";

export interface CommonOptions {
  json?: boolean;
  project?: string;
}

/** A subcommand with the options that every command has. */
export function defineCommand(parent: Command, usage: string, description: string): Command {
  const command = parent
    .command(usage)
    .description(description)
    .option("--project <dir>", "the project's folder (default: the current folder)")
    .option("--json", "print only JSON");
  // A brief may begin with a bullet or be about a flag, and no option's name holds a space.
  const parse = command.parseOptions.bind(command);
  command.parseOptions = (args) => {
    const { operands, unknown } = parse(args);
    const isText = unknown.every((word) => /^[^-]|^[^=]*\s/.test(word));
    return isText ? { operands: [...operands, ...unknown], unknown: [] } : { operands, unknown };
  };
  return command;
}

export const projectFolder = (options: CommonOptions) => resolve(options.project ?? ".");

/** Prints a command's result: as JSON with `--json`, otherwise for people. */
export function print<T>(options: CommonOptions, result: T, forPeople: (result: T) => string): void {
  // Text from agents must not steer the terminal.
  const text = options.json ? JSON.stringify(result) : forPeople(result).replace(/(?![\n\t])\p{Cc}/gu, "");
  process.stdout.write(`${text}\n`);
}
