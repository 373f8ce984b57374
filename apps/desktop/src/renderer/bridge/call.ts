import type { EventName, Input, MethodName, Payload, Result } from "../../contract/index.ts";
import type { Announcement, Bridge } from "../../contract/method.ts";
import { httpBridge } from "./http.ts";

const preloaded = (window as { debrief?: Bridge }).debrief;
const bridge = preloaded ?? httpBridge;

/** False in a browser, where the contract's `desktopMethods` do not exist. */
export const isDesktop = preloaded !== undefined;

export type Arguments<Name extends MethodName> = undefined extends Input<Name> ? [Input<Name>?] : [Input<Name>];

/** Rejects with an error whose message is written for the user. */
export async function call<Name extends MethodName>(method: Name, ...[input]: Arguments<Name>): Promise<Result<Name>> {
  const reply = await bridge.call(method, input);
  if ("error" in reply) throw new Error(reply.error);
  return reply.value as Result<Name>;
}

const listeners = new Set<(announcement: Announcement) => void>();
bridge.subscribe((announcement) => {
  for (const listener of [...listeners]) listener(announcement);
});

/** Returns the way to stop listening. */
export function on<Name extends EventName>(name: Name, listener: (payload: Payload<Name>) => void) {
  const filtered = ({ event, payload }: Announcement) => event === name && listener(payload as Payload<Name>);
  listeners.add(filtered);
  return () => void listeners.delete(filtered);
}

export const copyText = (text: string) =>
  isDesktop ? call("clipboard.write", text) : navigator.clipboard.writeText(text);
