import { AgentSetup } from "./AgentSetup.tsx";
import { ConnectMemory } from "./ConnectMemory.tsx";
import { Doctor, DoctorNotice } from "./Doctor.tsx";
import { Hooks } from "./Hooks.tsx";
import { OtherHooks } from "./OtherHooks.tsx";
import { useDoctor } from "./useDoctor.ts";

export function AgentSettings() {
  const doctor = useDoctor();
  return (
    <>
      <DoctorNotice doctor={doctor} />
      <div className="columns">
        <div>
          <ConnectMemory />
          <OtherHooks />
          <Doctor doctor={doctor} />
        </div>
        <div>
          <Hooks />
          <AgentSetup />
        </div>
      </div>
    </>
  );
}
