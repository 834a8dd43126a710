// One thread of the reference loop. It multiplies for a fixed time, and watches the clock as it goes.
import { expose } from "comlink";
import { multiply } from "../core/sampling/reference.ts";

/** Lets the core wake, and the benchmark's own threads go to sleep. */
const LEAD_IN_MS = 1;
const LOOP_MS = 6;
const PRODUCTS_PER_STEP = 20;
/** A step takes microseconds and the coarsest clocks tick each millisecond, so a longer step was interrupted. */
const INTERRUPTION_MS = 1.2;

export interface Lap {
  stepsPerMs: number;
  /** The share of the time in which the thread was not running. */
  interrupted: number;
}

function spin(ms: number): Lap {
  const start = performance.now();
  let [now, steps, interruptedMs] = [start, 0, 0];
  while (now - start < ms) {
    multiply(PRODUCTS_PER_STEP);
    steps++;
    const before = now;
    now = performance.now();
    if (now - before > INTERRUPTION_MS) interruptedMs += now - before;
  }
  return { stepsPerMs: steps / (now - start), interrupted: interruptedMs / (now - start) };
}

const api = {
  lap(): Lap {
    spin(LEAD_IN_MS);
    return spin(LOOP_MS);
  },
};

export type LoopApi = typeof api;

expose(api);
