import { z } from "zod";

/** A row of the contract. Its input is checked on arrival; `emits` names the event that follows each call. */
export interface Method {
  input: z.ZodType;
  result: z.ZodType;
  emits?: string;
}

export type Methods = Record<string, Method>;

/** A value that Debrief itself builds, so only its type is declared. */
export const typed = <T>() => z.custom<T>();

export const nothing = z.void();

/** The id of a project, task, brief, report or line. It can never spell a path. */
export const id = z.string().regex(/^[\w][\w.-]{0,199}$/, "is not an id");

export type Handlers<Table extends Methods, Context> = {
  [Name in keyof Table]: (
    input: z.output<Table[Name]["input"]>,
    context: Context,
  ) => z.output<Table[Name]["result"]> | Promise<z.output<Table[Name]["result"]>>;
};

export type Reply = { value: unknown } | { error: string };

export interface Announcement {
  event: string;
  payload?: unknown;
}

/** All that a page can reach: the preload's in Electron, HTTP in a browser. */
export interface Bridge {
  call(method: string, input: unknown): Promise<Reply>;
  subscribe(listener: (announcement: Announcement) => void): void;
}
