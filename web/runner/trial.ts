// The measuring of one case, step by step. A step during which the tab was hidden does not count.
import type { Remote } from "comlink";
import { messageOf } from "../core/base/errors.ts";
import type { Bridge } from "./bridge.ts";
import type { Case, Facts, Timings } from "./jobs/job.ts";
import { isNotLoaded } from "./jobs/loading.ts";
import type { Outcome } from "./outcome.ts";
import type { Sampled } from "./steadiness.ts";
import { unlessHidden } from "./visibility.ts";
import type { Watch } from "./watch.ts";
import type { WorkerApi } from "./worker.ts";
import type { Started, Workers } from "./workers.ts";

/** A longer first proof is not repeated. This limit and the next keep the default run short on a slower device. */
const LONGEST_REPEATED_NS = 1.2e9;
/** After a longer first proof, the cases take their `samplesIfSlow`. */
const SLOW_NS = 1.6e9;

interface Attempt {
  sample: Timings;
  loops: number[];
}

export class Trial {
  readonly case: Case;
  wanted: number;
  /** From each fresh worker, up to its first proof. */
  readonly starts: Timings[] = [];
  readonly attempts: Attempt[] = [];
  readonly #workers: Workers;
  readonly #watch: Watch;
  #bridge?: Bridge<WorkerApi>;
  #threads: number;
  #hidden = 0;
  #facts?: Facts;
  #failed?: Pick<Outcome, "failure" | "isNotLoaded">;
  /** Its samples stay as they were chosen then, though the loop's usual time may still move. */
  #ended?: { at: number; kept: Attempt[]; disturbed: number };

  constructor(one: Case, samples: number, workers: Workers, watch: Watch) {
    [this.case, this.wanted, this.#threads] = [one, one.samples ?? samples, one.threads];
    [this.#workers, this.#watch] = [workers, watch];
  }

  get isOpen(): boolean {
    return this.wanted > 0 && !this.#failed && !this.#ended;
  }

  /** From a fresh worker to the end of the earliest first proof, or 0 before that. */
  get firstProofNs(): number {
    const { ready = 0, first } = this.starts[0] ?? {};
    return first ? ready + first : 0;
  }

  get isSlow(): boolean {
    return this.firstProofNs > SLOW_NS;
  }

  shorten(): void {
    this.wanted = this.case.samplesIfSlow ?? this.wanted;
  }

  get needsFirstProof(): boolean {
    const isQuick = this.firstProofNs <= LONGEST_REPEATED_NS;
    return this.isOpen && this.starts.length < this.case.firstProofs && isQuick;
  }

  get needsSample(): boolean {
    return this.isOpen && this.#watch.reference.needsAnother(this.attempts, this.wanted);
  }

  #call<T>(use: (api: Remote<WorkerApi>, id: string) => Promise<T>): Promise<T> {
    return (this.#bridge as Bridge<WorkerApi>).call((api) => use(api, this.case.workload.id));
  }

  async #prepareIn({ bridge, threads }: Started): Promise<Timings> {
    this.#bridge = bridge;
    this.#threads = await threads;
    const setup = await this.#call((api) => api.prepare(this.case));
    return { ...setup, ...(await this.#call((api, id) => api.warmUp(id))) };
  }

  /** From a fresh worker to its first verified proof. Resolves to whether that counts. */
  async firstProof(): Promise<boolean> {
    this.#bridge?.close("a fresh worker takes its place");
    const timings = await unlessHidden(() => this.#prepareIn(this.#workers.fresh(this.case)));
    if (timings) this.starts.push(timings);
    if (timings && this.case.sharedWorker) {
      this.#facts = await this.#call((api, id) => api.finish(id));
      this.#bridge?.close("its warm proofs are made in another worker");
    }
    return timings !== undefined;
  }

  async warmUp(): Promise<void> {
    const { sharedWorker, warmUps = 0 } = this.case;
    if (sharedWorker) await this.#prepareIn(this.#workers.shared(this.case));
    for (let left = warmUps; left > 0; left--) await this.#call((api, id) => api.sample(id));
  }

  /** Resolves to whether the sample counts. */
  async sample(): Promise<boolean> {
    const take = () => this.#call((api, id) => api.sample(id));
    const isRetake = this.attempts.length >= this.wanted;
    const attempt = await unlessHidden(() => this.#watch.around(take, isRetake));
    if (attempt) this.attempts.push(attempt);
    else this.#hidden++;
    return attempt !== undefined;
  }

  async finish(): Promise<void> {
    const facts = await this.#call((api, id) => api.finish(id));
    this.#facts ??= facts;
    this.#ended = { at: Date.now(), ...this.#chosen() };
    if (!this.case.sharedWorker) this.#bridge?.close("its proofs are done");
  }

  fail(error: unknown): void {
    this.#failed = { failure: messageOf(error), isNotLoaded: isNotLoaded(error) || undefined };
  }

  #chosen(): { kept: Attempt[]; disturbed: number } {
    if (this.attempts.length === 0) return { kept: [], disturbed: 0 };
    return this.#ended ?? this.#watch.reference.best(this.attempts, this.wanted);
  }

  /** Nothing, unless it is a proof with samples. */
  sampledProof(): Sampled | undefined {
    if (!this.case.run || this.#failed || this.attempts.length === 0) return undefined;
    const { kept, disturbed } = this.#chosen();
    const samples = kept.map(({ sample }) => sample.prove as number);
    return { samples, disturbed, loops: kept.flatMap(({ loops }) => loops) };
  }

  /** Nothing, until it has a sample or has failed. The run gives it its marks. */
  outcome(): Outcome | undefined {
    if (!this.#failed && this.attempts.length === 0) return undefined;
    const { kept, disturbed } = this.#chosen();
    return {
      case: this.case,
      threads: this.#threads,
      timings: [...this.starts, ...kept.map(({ sample }) => sample)],
      disturbed,
      retaken: this.attempts.length - kept.length + this.#hidden,
      facts: this.#facts ?? {},
      marks: [],
      at: this.#ended?.at ?? Date.now(),
      isPartial: this.isOpen || undefined,
      ...this.#failed,
    };
  }
}
