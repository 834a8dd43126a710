// Starts an engine: with a pool of threads, in one worker, or as a last resort on the calling thread.
import { InputError, messageOf } from "../../core/base/errors.ts";
import { requireSimd } from "../../core/proving/simd.ts";
import type { Threads } from "../../core/proving/types.ts";
import { Crew } from "./crew.ts";
import { read } from "./delivery.ts";
import type { Engine } from "./engine.ts";
import { compiled } from "./modules.ts";
import { builtin } from "./node.ts";

/** For a worker that reports nothing, such as one whose download has stalled. */
const DEADLINE_SECONDS = 30;
/** Every thread spins while a proof runs, so a large machine's other cores are taken only on request. */
const MOST_DEFAULT_THREADS = 16;

export interface Prover {
  threads: Threads;
  run: Engine["run"];
  /** Whether its workers are gone, so that another must be started. */
  hasStopped(): boolean;
  stop(): void;
}

class Stalled extends Error {}

/** In Node, it counts only the cores that the process may run on. */
export function defaultThreads(): number {
  const cores =
    builtin?.("node:os").availableParallelism() ?? globalThis.navigator?.hardwareConcurrency;
  return Math.min(cores || 1, MOST_DEFAULT_THREADS);
}

/** Rejects, and leaves no worker running, unless every thread starts. */
async function inWorkers(count: number): Promise<Prover> {
  if (count > 1 && globalThis.crossOriginIsolated === false)
    throw new Error("the page is not cross-origin isolated");
  const module = await compiled(count > 1 ? "threaded" : "unshared");
  const crew = new Crew();
  const stalled = new Stalled(`a worker gave no answer in ${DEADLINE_SECONDS} seconds`);
  const deadline = setTimeout(() => crew.stop(stalled), DEADLINE_SECONDS * 1000);
  try {
    const caller = { read, stopPool: () => crew.stopAllButFirst() };
    const engine = crew.add(caller);
    const pool = Array.from({ length: count > 1 ? count : 0 }, () => crew.add(caller));
    await crew.during(async () => {
      if (count === 1) return engine.load(module);
      const start = await engine.loadThreaded(module, count);
      await Promise.all(pool.map((thread) => thread.join(start)));
      await engine.buildPool();
    });
    return {
      threads: { count },
      run: (task, parcels) => crew.during(() => engine.run(task, parcels)),
      hasStopped: () => crew.failure !== undefined,
      stop: () => crew.stop(),
    };
  } catch (error) {
    crew.stop();
    throw error;
  } finally {
    clearTimeout(deadline);
  }
}

async function onCallingThread(): Promise<Prover> {
  const [{ engineOf }, module] = await Promise.all([import("./engine.ts"), compiled("unshared")]);
  const engine = engineOf({ read, stopPool: () => undefined });
  engine.load(module);
  return { threads: { count: 1 }, run: engine.run, hasStopped: () => false, stop: () => undefined };
}

const because = (prover: Prover, how: string, cause: unknown): Prover => ({
  ...prover,
  threads: { count: 1, reason: `The prover works ${how}: ${messageOf(cause).replace(/\.$/, "")}.` },
});

/** Falls back to one thread, and then says why in `threads.reason`. */
export async function startAtMost(count: number): Promise<Prover> {
  await requireSimd();
  try {
    return await inWorkers(count);
  } catch (cause) {
    const isWorthTrying = count > 1 && !(cause instanceof Stalled);
    const single = isWorthTrying && (await inWorkers(1).catch(() => undefined));
    if (single) return because(single, "on one thread, because more could not start", cause);
    const how = "on the calling thread, and blocks it, because no worker could start";
    return because(await onCallingThread(), how, cause);
  }
}

export async function startExactly(count: number): Promise<Prover> {
  if (count === 1) return startAtMost(1);
  await requireSimd();
  return inWorkers(count).catch((cause) => {
    const message = `The prover's threads could not start: ${messageOf(cause)}.`;
    throw new InputError("unavailable", message);
  });
}
