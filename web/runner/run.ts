// Runs a plan: prepares each group's cases, then samples them in turns.
import { sum } from "d3-array";
import { messageOf } from "../core/base/errors.ts";
import type { Bridge } from "./bridge.ts";
import type { Case, Facts, Timings } from "./jobs/job.ts";
import { isNotLoaded } from "./jobs/loading.ts";
import { unlessHidden, untilVisible } from "./visibility.ts";
import { keepAwake } from "./wakefulness.ts";
import { Workers } from "./workers.ts";

export interface Outcome {
  case: Case;
  /** The pool's real size. */
  threads: number;
  /** Every one had its answer checked. */
  timings: Timings[];
  /** Samples that were taken again because the tab was hidden. */
  dropped: number;
  facts: Facts;
  /** When it was last added to, in milliseconds since 1970. */
  at?: number;
  failure?: string;
  /** Whether the failure is that of a download, and so not of the device. */
  isNotLoaded?: boolean;
  /** Whether it lacks some of its samples, and with them its facts. */
  isPartial?: boolean;
}

export interface Progress {
  /** From 0 to 1. */
  done: number;
  /** Unknown until enough is done to tell. */
  msLeft?: number;
  case: Case;
  activity: string;
}

export interface RunOptions {
  samples: number;
  isThreaded: boolean;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** Gets all that has been measured so far. The run waits for it, so that it competes with no sample. */
  onOutcomes(outcomes: Outcome[]): Promise<void>;
}

const ENOUGH_TO_TELL = 0.15;

/** Roughly in proportion to the time of one sample, so that the bar moves evenly. */
function weight({ workload, operation, size }: Case): number {
  if (workload.kind === "merkle") return workload.arity < 6 ? 110 : 60;
  if (workload.kind === "groth16") return workload.versionOf === "snarkjs" ? 80 : 15;
  if (workload.kind === "mimc") return 1 + size / (workload.system === "stark" ? 500 : 15);
  if (workload.kind === "own") return 1 + size / (workload.system === "plonk" ? 15 : 300);
  const sizePerUnit: Record<string, number> = { fft: 30_000, msm_G2: 300, msm_Gt: 8 };
  return 1 + size / (sizePerUnit[operation] ?? 1_000);
}

/** Resolves when the plan is done or cancelled. No worker outlives it. */
export async function run(groups: Case[][], options: RunOptions): Promise<void> {
  const [workers, allowSleep] = [new Workers(), keepAwake()];
  options.signal.addEventListener("abort", () => workers.close());
  try {
    await runOn(workers, groups, options);
  } finally {
    workers.close();
    allowSleep();
  }
}

async function runOn(
  workers: Workers,
  groups: Case[][],
  { samples, isThreaded, signal, onProgress, onOutcomes }: RunOptions,
): Promise<void> {
  const samplesOf = ([first]: Case[]) => first?.samples ?? samples;
  const total = sum(groups, (cases) => sum(cases, weight) * (samplesOf(cases) + 2));
  let done = 0;
  let busyMs = 0;
  const msLeft = () =>
    done > total * ENOUGH_TO_TELL ? (busyMs * (total - done)) / done : undefined;
  const finished: Outcome[] = [];

  for (const cases of groups) {
    const outcomes = cases.map(
      (one): Outcome => ({ case: one, threads: one.threads, timings: [], dropped: 0, facts: {} }),
    );
    const bridges = new Map<Outcome, Bridge>();
    const rounds = samplesOf(cases);
    const complete = new Set<Outcome>();
    const soFar = () =>
      outcomes
        .filter(({ failure, timings }) => failure || timings.some(({ prove, run }) => prove ?? run))
        .map((outcome) => ({
          ...outcome,
          at: Date.now(),
          timings: [...outcome.timings],
          isPartial: !(outcome.failure || complete.has(outcome)) || undefined,
        }));
    const inTurn = async (
      activity: (one: Case) => string,
      step: (outcome: Outcome) => Promise<unknown>,
    ) => {
      for (const outcome of outcomes) {
        const { case: one } = outcome;
        // A step that was hidden says so by returning false, and is done again.
        for (let isDone = false; !isDone; ) {
          await untilVisible(signal);
          if (signal.aborted) return;
          onProgress({ done: done / total, msLeft: msLeft(), case: one, activity: activity(one) });
          const start = performance.now();
          try {
            isDone = outcome.failure !== undefined || (await step(outcome)) !== false;
          } catch (error) {
            if (signal.aborted) return;
            outcome.failure = messageOf(error);
            outcome.isNotLoaded = isNotLoaded(error) || undefined;
          }
          if (isDone) busyMs += performance.now() - start;
        }
        done += weight(outcome.case);
      }
    };
    const bridgeOf = (outcome: Outcome) => bridges.get(outcome) as Bridge;

    await inTurn(
      ({ operation, own }) =>
        operation === "prove" && !own ? "generating keys" : "preparing inputs",
      async (outcome) => {
        const { bridge, threads } = workers.for(outcome.case, isThreaded);
        bridges.set(outcome, bridge);
        outcome.threads = await threads;
        const setup = await unlessHidden(() => bridge.call((api) => api.prepare(outcome.case)));
        if (setup) outcome.timings.push(setup);
      },
    );
    await inTurn(
      () => "warming up",
      async (outcome) => {
        const { id } = outcome.case.workload;
        const first = await unlessHidden(() => bridgeOf(outcome).call((api) => api.warmUp(id)));
        if (first) outcome.timings.push(first);
      },
    );
    for (let round = 1; round <= rounds; round++) {
      await inTurn(
        ({ operation }) => `${operation === "prove" ? "proof" : "sample"} ${round} of ${rounds}`,
        async (outcome) => {
          const { id } = outcome.case.workload;
          const bridge = bridgeOf(outcome);
          const sample = await unlessHidden(() => bridge.call((api) => api.sample(id)));
          if (!sample) {
            outcome.dropped++;
            return false;
          }
          outcome.timings.push(sample);
          if (round === rounds) {
            outcome.facts = await bridge.call((api) => api.finish(id));
            complete.add(outcome);
          }
          // A proof takes seconds, and a whole group of arithmetic less than one.
          if (outcome.case.operation === "prove") await onOutcomes([...finished, ...soFar()]);
          return true;
        },
      );
    }
    for (const [outcome, bridge] of bridges)
      if (outcome.case.workload.kind !== "arithmetic") bridge.close("its proofs are done");
    const results = soFar();
    finished.push(...results);
    if (results.length > 0) await onOutcomes([...finished]);
    if (signal.aborted) break;
  }
}
