// The entry of `debrief-hook.cjs`, which agents start.
import "@debrief/hook/main";
