import { Refusal } from "@debrief/briefs/model";
import type { Announcement, Handlers, Methods, Reply } from "../contract/method.ts";

/** Joins a table to its handlers. The result checks each input and never throws: a failure is a reply too. */
export function dispatcher<Table extends Methods, Context>(
  table: Table,
  handlers: Handlers<Table, Context>,
  context: Context,
  announce: (announcement: Announcement) => void,
) {
  return async (name: string, input: unknown): Promise<Reply> => {
    const method = Object.hasOwn(table, name) ? table[name] : undefined;
    if (!method) return { error: `Debrief has no call named "${name}" here. Nothing was changed.` };

    const parsed = method.input.safeParse(input);
    if (!parsed.success) {
      const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "input"}: ${message}`);
      return { error: `"${name}" was refused (${faults.join("; ")}). Nothing was changed.` };
    }

    try {
      return { value: await handlers[name as keyof Table](parsed.data as never, context) };
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(`${name} failed:`, error);
      return { error: error instanceof Error ? error.message : String(error) };
    } finally {
      // Also after a failure, so that the page shows what is really there.
      if (method.emits) announce({ event: method.emits });
    }
  };
}
