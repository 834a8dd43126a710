// Times the reference loop around a run's samples, and keeps account of the time that retakes may use.
import { mean, range, sum } from "d3-array";
import type { Mark } from "../core/base/types.ts";
import { Reference } from "../core/sampling/reference.ts";
import { Bridge } from "./bridge.ts";
import type { LoopApi } from "./loop.ts";
import { bestPace, rememberPace } from "./pace.ts";
import { isHopeless, type Loop, paceOf, type Sampled, steadinessMarks } from "./steadiness.ts";

/** Waiting and retakes may add this much to a run, or this share of its time if that is more. */
const [SPARE_MS, SPARE_SHARE] = [2000, 0.1];
/** A loop that ended within this time serves as the one before the next sample too. */
const FRESH_MS = 5;

export class Watch {
  readonly #loops: Loop[] = [];
  readonly reference = new Reference(() => this.#loop(), {
    tolerance: 1.1,
    calibratingLoops: 10,
    patience: 40,
    mayRetake: () =>
      !isHopeless(this.#loops) && this.#spentMs < Math.max(SPARE_MS, SPARE_SHARE * this.#workedMs),
  });
  readonly #threads: number;
  #bridges: Bridge<LoopApi>[] = [];
  #latest = { time: 0, ended: Number.NEGATIVE_INFINITY };
  #isWaiting = false;
  #spentMs = 0;
  #workedMs = 0;

  constructor(threads: number) {
    this.#threads = threads;
  }

  #laps() {
    return Promise.all(this.#bridges.map((bridge) => bridge.call((api) => api.lap())));
  }

  async #loop(): Promise<number> {
    if (this.#bridges.length === 0 || this.#bridges.some(({ isClosed }) => isClosed)) {
      this.close();
      this.#bridges = range(this.#threads).map(
        () => new Bridge(new Worker(new URL("./loop.ts", import.meta.url), { type: "module" })),
      );
      // The threads start at different times, so their first laps do not overlap.
      await this.#laps();
    }
    const start = performance.now();
    const laps = await this.#laps();
    const time = 1 / sum(laps, ({ stepsPerMs }) => stepsPerMs);
    this.#latest = { time, ended: performance.now() };
    // A wait is as long as its disturbance, and its many loops would outweigh the rest of the run.
    if (this.#isWaiting) this.#spentMs += this.#latest.ended - start;
    else if (!document.hidden)
      this.#loops.push({ time, interrupted: mean(laps, (lap) => lap.interrupted) ?? 0 });
    return time;
  }

  /** A sample, taken once the device runs at its usual speed, with the loops before and after it. */
  async around<T>(
    take: () => Promise<T>,
    isRetake: boolean,
  ): Promise<{ sample: T; loops: number[] }> {
    const isFresh = performance.now() - this.#latest.ended < FRESH_MS;
    const latest = isFresh ? this.#latest.time : await this.reference.time();
    this.#isWaiting = true;
    const before = await this.reference.whenUsual(latest).finally(() => {
      this.#isWaiting = false;
    });
    const start = performance.now();
    const sample = await take();
    const after = await this.reference.time();
    // A pause of a few milliseconds that came after the sample has not disturbed it, and is over by the next loop.
    const isUsual = this.reference.isUsual(after);
    const loops = [before, isUsual ? after : await this.reference.time()];
    if (isRetake) this.#spentMs += performance.now() - start;
    else this.#workedMs += performance.now() - start;
    return { sample, loops };
  }

  marks(proofs: Sampled[]): Mark[] {
    return steadinessMarks(this.#loops, proofs, bestPace(this.#threads));
  }

  /** For later runs to be held against. */
  remember(proofs: Sampled[]): void {
    rememberPace(this.#threads, paceOf(proofs));
  }

  close(): void {
    for (const bridge of this.#bridges) bridge.close("the run ended");
  }
}
