// Turborepo with its telemetry off, in a form that every shell can start.
import { spawnSync } from "node:child_process";

const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };
const command = `turbo run ${process.argv[2]} --output-logs=errors-only`;
// On stderr, since `npm pack` builds too and scripts read its stdout.
process.exitCode = spawnSync(command, { env, shell: true, stdio: ["ignore", 2, 2] }).status ?? 1;
