// Keeps a long-lived prover from being entered after a trap.
import { InputError } from "../base/errors.ts";
import { wipe } from "./wipe.ts";

/** Long enough for a thread that was in mid-task to finish it or to stop. */
const SETTLING_MS = 100;

export interface Guard {
  hasTrapped: boolean;
  run<T>(work: () => T | Promise<T>): Promise<T>;
}

/**
 * A trap skips Rust's clean-up, so it leaves the witness in memory and the module in an unknown
 * state. The guard then zeroes the whole memory, and refuses all later work.
 */
export function guardOf(memory: WebAssembly.Memory, stopThreads?: () => unknown): Guard {
  const guard: Guard = {
    hasTrapped: false,
    async run(work) {
      if (guard.hasTrapped)
        throw new InputError(
          "unavailable",
          "The prover cannot be used again, because an earlier proof crashed it. Load it in a new worker, page or process.",
        );
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof WebAssembly.RuntimeError)) throw error;
        guard.hasTrapped = true;
        wipe(memory);
        if (stopThreads) {
          await stopThreads();
          // A thread that was still running may have written what it had just read.
          await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
          wipe(memory);
        }
        throw new InputError(
          "limit",
          "The prover crashed, most likely because it ran out of memory.",
        );
      }
    },
  };
  return guard;
}
