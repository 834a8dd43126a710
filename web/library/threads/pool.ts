// Starts the workers of the prover's pool.
import { messageOf } from "../../core/base/errors.ts";
import type { PoolParts, ThreadStart } from "./parts.ts";

/** For a worker that reports nothing, such as one whose download has stalled. */
const DEADLINE_SECONDS = 30;

export interface Pool {
  /** Held because the threads read from it, and the garbage collector would free it. */
  builder: PoolParts["builder"];
  stop(): void;
}

function untilReady(worker: Worker): Promise<unknown> {
  return new Promise((resolve, reject) => {
    worker.addEventListener("message", resolve);
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      reject(new Error(event.message || "a worker's script did not load"));
    });
  });
}

/** Rejects, and leaves no worker running, unless every thread starts. */
export async function startPool({ module, memory, builder }: PoolParts): Promise<Pool> {
  const workers: Worker[] = [];
  const stop = () => {
    for (const worker of workers) worker.terminate();
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const start: ThreadStart = { module, memory, receiver: builder.receiver() };
    while (workers.length < builder.numThreads())
      workers.push(new Worker(new URL("./thread.ts", import.meta.url), { type: "module" }));
    for (const worker of workers) worker.postMessage(start);
    const deadline = new Promise((_, reject) => {
      const error = new Error(`a worker gave no answer in ${DEADLINE_SECONDS} seconds`);
      timer = setTimeout(reject, DEADLINE_SECONDS * 1000, error);
    });
    await Promise.race([Promise.all(workers.map(untilReady)), deadline]);
    builder.build();
    return { builder, stop };
  } catch (cause) {
    stop();
    throw new Error(`The prover's threads could not start: ${messageOf(cause)}.`, { cause });
  } finally {
    clearTimeout(timer);
  }
}
