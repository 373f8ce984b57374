export * from "./claude.ts";
export * from "./installer.ts";
export * from "./machine.ts";
export * from "./mock-claude-model.js";
export * from "./other-agents.ts";
export * from "./requirement.ts";
export * from "./speech.ts";
export * from "./terminal.ts";
