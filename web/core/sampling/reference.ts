// The reference loop is fixed work that is timed before and after each sample. When its time is not the
// usual one, something else was using the machine. The harness and the run page both judge samples so.
import { bisectRight, greatestIndex, median, sort } from "d3-array";

/** Like field arithmetic, this keeps the multiplier full, so a neighbour on the same core shows. */
const FACTOR = 3n ** 1200n;
/** A case is sampled at most this many times as often as is wanted. Then the least disturbed samples stand. */
const ATTEMPTS = 3;

let product = 0n;

/** The loop's work. */
export function multiply(times: number): void {
  for (let turn = 0; turn < times; turn++) product = FACTOR * (FACTOR + (product & 1n));
}

export interface Policy {
  /** A loop whose time differs from the usual one by this factor, either way, was disturbed. */
  tolerance: number;
  /** The loops that are timed before the first sample, to find the usual time. */
  calibratingLoops: number;
  /** The loops for which a sample waits for the usual time. */
  patience: number;
  /** Whether there is time to wait, and to take samples again. Otherwise the disturbed ones are only counted. */
  mayRetake(): boolean;
}

/** A sample, with the times of the loops before and after it. */
export interface Attempt {
  loops: number[];
}

const deviationOf = (loops: number[], usual: number) =>
  Math.max(...loops.flatMap((loop) => [loop / usual, usual / loop]));

export class Reference {
  readonly #loop: () => Promise<number>;
  readonly #policy: Policy;
  readonly #times: number[] = [];

  constructor(loop: () => Promise<number>, policy: Policy) {
    this.#loop = loop;
    this.#policy = policy;
  }

  async time(): Promise<number> {
    this.#times.push(await this.#loop());
    return this.#times.at(-1) as number;
  }

  /**
   * The time that the most loops of this run are near. It need not be the shortest: a shared core's
   * neighbour can be busy nearly always, and then its pauses are the disturbance.
   */
  usual(): number {
    const times = sort(this.#times);
    const endOf = (from: number) =>
      bisectRight(times, (times[from] as number) * this.#policy.tolerance ** 2);
    const from = greatestIndex(times.map((_, i) => endOf(i) - i)) as number;
    return median(times.slice(from, endOf(from))) as number;
  }

  isUsual(time: number): boolean {
    return deviationOf([time], this.usual()) <= this.#policy.tolerance;
  }

  /** The loop's time, once that is the usual one or patience is out. `latest` is a loop that has only just ended. */
  async whenUsual(latest?: number): Promise<number> {
    const { calibratingLoops, patience, mayRetake } = this.#policy;
    while (this.#times.length < calibratingLoops) await this.time();
    let time = latest ?? (await this.time());
    // The loops of a wait do not count towards the usual time, or a long disturbance would become it.
    for (let left = patience; left > 0 && !this.isUsual(time) && mayRetake(); left--)
      time = await this.#loop();
    return time;
  }

  /**
   * The `wanted` least disturbed attempts in their order, and how many of those were disturbed. They are
   * chosen by the loop, and never by the sample's own time, which would keep only the lucky ones.
   */
  best<A extends Attempt>(attempts: A[], wanted: number): { kept: A[]; disturbed: number } {
    const usual = this.usual();
    const deviation = ({ loops }: A) => deviationOf(loops, usual);
    const chosen = sort(attempts, deviation).slice(0, wanted);
    return {
      kept: attempts.filter((one) => chosen.includes(one)),
      disturbed: chosen.filter((one) => deviation(one) > this.#policy.tolerance).length,
    };
  }

  needsAnother(attempts: Attempt[], wanted: number): boolean {
    if (attempts.length < wanted) return true;
    const mayTry = attempts.length < ATTEMPTS * wanted && this.#policy.mayRetake();
    return mayTry && this.best(attempts, wanted).disturbed > 0;
  }
}
