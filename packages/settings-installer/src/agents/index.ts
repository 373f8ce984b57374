import type { Agent, AgentId } from "../model.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { vscode } from "./vscode.ts";

export const agents: Record<AgentId, Agent> = { claude, codex, gemini, cursor, vscode };
