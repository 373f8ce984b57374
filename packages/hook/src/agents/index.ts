import type { Agent } from "../model.ts";
import type { Adapter } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";

export const ADAPTERS: Record<Agent, Adapter> = { claude, codex, gemini, cursor };
