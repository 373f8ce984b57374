import { Refusal } from "@debrief/briefs/model";
import { latestDecisions } from "@debrief/hook";
import type { doctorMethods } from "../../contract/doctor.ts";
import type { Handlers } from "../../contract/method.ts";
import type { Core } from "../core.ts";
import { findOtherHook } from "../switchboard/other-hooks.ts";
import { surroundings } from "../switchboard/repositories.ts";
import { examine, repair } from "./examine.ts";
import { tryHook } from "./trial.ts";

const SHOWN_DECISIONS = 200;

export const doctorHandlers: Handlers<typeof doctorMethods, Core> = {
  "doctor.examine": ({ run }, core) => examine({ ...surroundings(core), memory: core.memory, thorough: run > 0 }),
  async "doctor.repair"({ thorough }, core) {
    const { refusals } = await repair({ ...surroundings(core), memory: core.memory, thorough });
    if (refusals.length > 0) throw new Refusal(refusals.join("\n"));
  },
  "doctor.testHook"(id, core) {
    const { setup, folders } = surroundings(core);
    return tryHook(setup, findOtherHook(setup, folders, id));
  },
  "doctor.log": (_, { home }) => latestDecisions(home).slice(0, SHOWN_DECISIONS),
};
