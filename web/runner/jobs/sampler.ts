// Times a function against a clock that may be coarse.

const SHORTEST_BATCH_MS = 10;
/** So that the clock's step is at most 1% of a batch. */
const TICKS_PER_BATCH = 100;
const MAX_ITERATIONS = 2 ** 30;

type Clock = () => number;
type Run = (iterations: number) => void | Promise<void>;

function nextStep(now: Clock): number {
  const start = now();
  let next = start;
  while (next === start) next = now();
  return next - start;
}

/**
 * The clock's step in ms: 5 µs on an isolated page, and 1 ms in some privacy modes. It is the least of
 * three, since a thread that is interrupted sees the whole pause as one step.
 */
const clockStep = (now: Clock): number => Math.min(nextStep(now), nextStep(now), nextStep(now));

export class Sampler {
  readonly #run: Run;
  readonly #now: Clock;
  #iterations = 1;

  constructor(run: Run, now: Clock = () => performance.now()) {
    this.#run = run;
    this.#now = now;
  }

  async #batchMs(): Promise<number> {
    const start = this.#now();
    await this.#run(this.#iterations);
    return this.#now() - start;
  }

  /** Lets the engine optimise the code, while it finds how many iterations fill a batch. */
  async warmUp(): Promise<void> {
    const target = Math.max(SHORTEST_BATCH_MS, TICKS_PER_BATCH * clockStep(this.#now));
    // The second pass corrects for the speed that the first one gained.
    for (let pass = 0; pass < 2; pass++) {
      let ms = await this.#batchMs();
      while (ms < target && this.#iterations < MAX_ITERATIONS) {
        const factor = ms < target / 10 ? 8 : (1.2 * target) / ms;
        this.#iterations = Math.min(Math.ceil(this.#iterations * factor), MAX_ITERATIONS);
        ms = await this.#batchMs();
      }
      if (ms > 3 * target) return;
    }
  }

  /** Nanoseconds for one iteration. */
  async sample(): Promise<number> {
    return ((await this.#batchMs()) * 1e6) / this.#iterations;
  }
}
