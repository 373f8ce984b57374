import {
  acceptRule,
  addRule,
  findProject,
  forgetRule,
  linkProjects,
  listProjects,
  listRules,
  projectAt,
  renameProject,
  setProjectOpen,
  splitFolder,
} from "@debrief/briefs";
import type { Command } from "commander";
import { type CommonOptions, defineCommand, print, projectFolder } from "./command.ts";
import { defineEdit } from "./edits.ts";
import { openStore, requireProject } from "./memory.ts";

function addRuleCommands(rules: Command): void {
  defineCommand(rules, "list", "list them").action((options: CommonOptions) => {
    const memory = openStore();
    const project = findProject(memory, projectFolder(options));
    print(
      options,
      project ? listRules(memory, project.id) : [],
      (found) =>
        found.map(({ id, text, accepted }) => `${id}  ${accepted ? "" : "(not accepted here) "}${text}`).join("\n") ||
        "No rules.",
    );
  });
  defineEdit(rules, "add <text...>", "pin a rule", "Added", (memory, [text], options) =>
    addRule(memory, projectAt(memory, projectFolder(options)).id, text),
  );
  defineEdit(
    rules,
    "accept <rule>",
    "let a rule from another machine apply here",
    "Accepted.",
    (memory, [id], options) => acceptRule(memory, requireProject(memory, options).id, id),
  );
  defineEdit(rules, "remove <rule>", "remove a rule", "Removed.", (memory, [id], options) =>
    forgetRule(memory, requireProject(memory, options).id, id),
  );
}

export function addProjectCommands(program: Command): void {
  addRuleCommands(program.command("rules").description("the rules that every brief of this project carries"));

  const projects = program.command("projects").description("list, rename, link or split projects");
  defineCommand(projects, "list", "list them, with their folders").action((options: CommonOptions) =>
    print(
      options,
      listProjects(openStore()),
      (found) => found.map(({ id, name, folders }) => [id, name, ...folders].join("  ")).join("\n") || "No projects.",
    ),
  );
  defineEdit(projects, "rename <name...>", "name this project", "Renamed.", (memory, [name], options) =>
    renameProject(memory, requireProject(memory, options).id, name),
  );
  defineEdit(projects, "link <project>", "make this project part of another", "Linked.", (memory, [into], options) =>
    linkProjects(memory, projectAt(memory, projectFolder(options)).id, into),
  );
  defineEdit(projects, "unlink", "undo link", "Unlinked.", (memory, _, options) =>
    linkProjects(memory, requireProject(memory, options).id, null),
  );
  defineEdit(
    projects,
    "split",
    "give this folder a project of its own from now on",
    "Split off as",
    (memory, _, options) => splitFolder(memory, projectFolder(options)).id,
  );
  defineEdit(projects, "open", "let agents in other projects read this one", "Opened.", (memory, _, options) =>
    setProjectOpen(memory, requireProject(memory, options).id, true),
  );
  defineEdit(projects, "close", "undo open", "Closed.", (memory, _, options) =>
    setProjectOpen(memory, requireProject(memory, options).id, false),
  );
}
