// One thread of the prover's pool. It is built as a single file, so an application's bundler can copy or inline it.
import {
  initSync,
  reportTrap,
  wbg_rayon_start_worker,
} from "#generated/bundles/groth16-threaded/index.js";
import type { ThreadStart } from "./parts.ts";

addEventListener("message", ({ data: { module, memory, receiver } }: MessageEvent<ThreadStart>) => {
  initSync({ module, memory });
  postMessage("ready");
  try {
    wbg_rayon_start_worker(receiver);
  } catch {
    // The thread that asked for the proof is blocked, and would never see an error event.
    reportTrap();
  }
});
