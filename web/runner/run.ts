// Runs a plan: the cases of each group take turns, first at their first proofs and then at their samples.
import { max, sum } from "d3-array";
import type { Mark } from "../core/base/types.ts";
import { defaultThreads } from "./device.ts";
import type { Case } from "./jobs/job.ts";
import type { Outcome } from "./outcome.ts";
import type { Sampled } from "./steadiness.ts";
import { Trial } from "./trial.ts";
import { untilVisible } from "./visibility.ts";
import { keepAwake } from "./wakefulness.ts";
import { Watch } from "./watch.ts";
import { Workers } from "./workers.ts";

export interface Progress {
  /** From 0 to 1. */
  done: number;
  msLeft: number;
  case: Case;
  activity: string;
  /** The run's first verified proof, with its time from a fresh worker in nanoseconds. */
  firstProof?: { case: Case; ns: number };
}

/** The run waits for both of its listeners, so that they compete with no sample. */
export interface RunOptions {
  samples: number;
  isThreaded: boolean;
  signal: AbortSignal;
  onProgress(progress: Progress): Promise<void>;
  /** Gets all that has been measured so far. */
  onOutcomes(outcomes: Outcome[]): Promise<void>;
}

/** A first proof takes about as long as this many warm ones, and so does a warm-up in a shared worker. */
const SAMPLES_PER_START = 2;
/** The reference loop and the messages around a sample. */
const OVERHEAD_MS = 10;
/** Until this much is done, the time left rests mostly on the cases' typical times. */
const PRIOR_MS = 500;

const firstProofMs = ({ typicalMs }: Case) => SAMPLES_PER_START * typicalMs;
const warmUpMs = ({ typicalMs, sharedWorker, warmUps = 0 }: Case) =>
  typicalMs * (warmUps + (sharedWorker ? SAMPLES_PER_START : 0));
const sampleMs = ({ typicalMs }: Case) => typicalMs + OVERHEAD_MS;

/** The typical time of the steps that a trial still has before it, without retakes. */
function typicalMsLeft(trial: Trial): number {
  const { case: one, starts, attempts, wanted } = trial;
  if (!trial.isOpen) return 0;
  return (
    (trial.needsFirstProof ? one.firstProofs - starts.length : 0) * firstProofMs(one) +
    (attempts.length === 0 ? warmUpMs(one) : 0) +
    Math.max(wanted - attempts.length, 0) * sampleMs(one)
  );
}

class Run {
  readonly #options: RunOptions;
  readonly #watch: Watch;
  readonly #groups: Trial[][];
  readonly #trials: Trial[];
  readonly #marks = new Set<Mark>(["partial"]);
  #typicalMsDone = 0;
  #msTaken = 0;
  #firstProof: Progress["firstProof"];

  constructor(groups: Case[][], workers: Workers, watch: Watch, options: RunOptions) {
    [this.#options, this.#watch] = [options, watch];
    this.#groups = groups.map((cases) =>
      cases.map((one) => new Trial(one, options.samples, workers, watch)),
    );
    this.#trials = this.#groups.flat();
  }

  mark(mark: Mark): void {
    this.#marks.add(mark);
  }

  #proofs(): Sampled[] {
    return this.#trials.flatMap((trial) => trial.sampledProof() ?? []);
  }

  async #report(): Promise<void> {
    const outcomes = this.#trials.flatMap((trial) => trial.outcome() ?? []);
    const marks = [...this.#marks, ...this.#watch.marks(this.#proofs())];
    if (outcomes.some(({ threads, case: one }) => !one.isSerial && threads > defaultThreads()))
      marks.push("oversubscribed");
    if (outcomes.length > 0)
      await this.#options.onOutcomes(outcomes.map((outcome) => ({ ...outcome, marks })));
  }

  /** A step that resolves to false was hidden, and its time does not count. */
  async #step(
    trial: Trial,
    activity: string,
    typicalMs: number,
    work: () => Promise<unknown>,
  ): Promise<void> {
    const { signal, onProgress } = this.#options;
    const left = sum(this.#trials, typicalMsLeft);
    await onProgress({
      done: this.#typicalMsDone / (this.#typicalMsDone + left || 1),
      msLeft: (left * (this.#msTaken + PRIOR_MS)) / (this.#typicalMsDone + PRIOR_MS),
      case: trial.case,
      activity,
      firstProof: this.#firstProof,
    });
    await untilVisible(signal);
    signal.throwIfAborted();
    const start = performance.now();
    try {
      if ((await work()) === false) return;
      this.#msTaken += performance.now() - start;
      this.#typicalMsDone += typicalMs;
    } catch (error) {
      signal.throwIfAborted();
      trial.fail(error);
    }
  }

  async #firstProofs(trials: Trial[]): Promise<void> {
    for (const trial of inTurns(trials, (one) => one.needsFirstProof)) {
      const { case: one, starts } = trial;
      const activity = starts.length === 0 ? "first proof" : "first proof, in another fresh worker";
      await this.#step(trial, activity, firstProofMs(one), () => trial.firstProof());
      if (trial.isSlow) for (const other of this.#trials) other.shorten();
      if (starts.length > 0) this.#firstProof ??= { case: one, ns: trial.firstProofNs };
    }
  }

  async #samples(trials: Trial[]): Promise<void> {
    for (const trial of inTurns(trials, (one) => one.needsSample)) {
      const { case: one, attempts, wanted } = trial;
      const noun = one.run ? "proof" : "sample";
      const activity =
        attempts.length < wanted
          ? `${noun} ${attempts.length + 1} of ${wanted}`
          : `taking a disturbed ${noun} again`;
      await this.#step(trial, activity, sampleMs(one), () => trial.sample());
      // A proof takes seconds, and a whole group of arithmetic less than one.
      if (one.run) await this.#report();
    }
  }

  async measure(): Promise<void> {
    try {
      for (const trials of this.#groups) {
        await this.#firstProofs(trials);
        for (const trial of trials.filter(({ isOpen }) => isOpen))
          await this.#step(trial, "warming up", warmUpMs(trial.case), () => trial.warmUp());
        await this.#samples(trials);
        for (const trial of trials.filter(({ isOpen }) => isOpen))
          await this.#step(trial, "finishing", 0, () => trial.finish());
        if (trials !== this.#groups.at(-1)) await this.#report();
      }
      this.#marks.delete("partial");
    } catch (error) {
      if (!this.#options.signal.aborted) throw error;
    }
    await this.#report();
    this.#watch.remember(this.#proofs());
  }
}

/** Each trial once in every round, for as long as it is due, so that a slow spell falls on all alike. */
function* inTurns(trials: Trial[], isDue: (trial: Trial) => boolean): Generator<Trial> {
  while (trials.some(isDue)) for (const trial of trials) if (isDue(trial)) yield trial;
}

/** Resolves when the plan is done or cancelled. No worker outlives it. */
export async function run(groups: Case[][], options: RunOptions): Promise<void> {
  const threads = Math.min(max(groups.flat(), (one) => one.threads) ?? 1, defaultThreads());
  const [workers, watch] = [new Workers(options.isThreaded), new Watch(threads)];
  const measuring = new Run(groups, workers, watch, options);
  const allowSleep = keepAwake();
  const noticeHiding = () => document.hidden && measuring.mark("hidden");
  const close = () => {
    workers.close();
    watch.close();
  };
  document.addEventListener("visibilitychange", noticeHiding);
  options.signal.addEventListener("abort", close);
  try {
    await measuring.measure();
  } finally {
    close();
    allowSleep();
    document.removeEventListener("visibilitychange", noticeHiding);
  }
}
