// Keeps a long-lived prover safe to call: one proof at a time, and none after a trap.

/** Long enough for a thread that was in mid-task to finish it or to stop. */
const SETTLING_MS = 100;

/** Views the memory in 8-byte items, since a view of bytes cannot span 4 GiB in every engine. */
const wipe = ({ buffer }: WebAssembly.Memory) => new Float64Array(buffer).fill(0);

export type Guard = <T>(work: () => Promise<T>) => Promise<T>;

/**
 * A trap skips Rust's clean-up, so it leaves the witness in memory and the module in an unknown
 * state. The guard then zeroes the whole memory, and refuses all later work.
 */
export function guardOf(memory: WebAssembly.Memory, stopThreads?: () => void): Guard {
  let queue: Promise<unknown> = Promise.resolve();
  let trap: Error | undefined;

  async function attempt<T>(work: () => Promise<T>): Promise<T> {
    if (trap)
      throw new Error(
        "The prover cannot be used again, because an earlier proof crashed it. Load it in a new worker, page or process.",
        { cause: trap },
      );
    try {
      return await work();
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      trap = new Error("The prover crashed, most likely because it ran out of memory.", { cause });
      wipe(memory);
      if (stopThreads) {
        stopThreads();
        // A thread that was still running may have written what it had just read.
        await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
        wipe(memory);
      }
      throw trap;
    }
  }

  return (work) => {
    const result = queue.then(() => attempt(work));
    queue = Promise.allSettled([result]).then(() => undefined);
    return result;
  };
}
