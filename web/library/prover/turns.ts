// Keeps one prover alive between calls, and gives it one task at a time.
import { InputError } from "../../core/base/errors.ts";
import type { Proved, Threads } from "../../core/proving/types.ts";
import { delivering, type Files } from "./delivery.ts";
import type { Task } from "./protocol.ts";
import { defaultThreads, type Prover, startAtMost, startExactly } from "./start.ts";

let queue: Promise<unknown> = Promise.resolve();
let prover: Prover | undefined;
let chosenThreads: number | undefined;
let hasWarned = false;

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = Promise.allSettled([result]).then(() => undefined);
  return result;
}

function adopt(started: Prover): Prover {
  prover?.stop();
  prover = started;
  const { reason } = started.threads;
  if (reason && !hasWarned) {
    hasWarned = true;
    console.warn(`zkgauge/groth16: ${reason}`);
  }
  return started;
}

async function running(): Promise<Prover> {
  if (prover && !prover.hasStopped()) return prover;
  return adopt(await startAtMost(chosenThreads ?? defaultThreads()));
}

export const currentThreads = (): Promise<Threads> =>
  inTurn(async () => ({ ...(await running()).threads }));

/** If the new threads cannot start, the former ones stay. */
export const chooseThreads = (count: number): Promise<void> =>
  inTurn(async () => {
    if (prover?.threads.count !== count || prover.hasStopped()) adopt(await startExactly(count));
    chosenThreads = count;
  });

/** A slow download holds up no other task, and the threads start meanwhile. */
export async function perform(task: Task, opening: Promise<Files>): Promise<Proved | boolean> {
  const [files] = await Promise.all([opening, inTurn(running)]);
  return inTurn(async () => {
    const { run, stop } = await running();
    const { result, lines, hasTrapped } = await delivering(files, (parcels) => run(task, parcels));
    if (hasTrapped) stop();
    for (const line of lines) console.log(line);
    if ("refusal" in result) throw InputError.of(result.refusal);
    return result.value;
  });
}
