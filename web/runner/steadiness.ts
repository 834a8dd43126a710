// Whether the device was steady during a run, as the reference loop and the samples show.
import { extent, mean, median, sort } from "d3-array";
import type { Mark } from "../core/base/types.ts";

/** One reference loop, on all of the run's threads at once. */
export interface Loop {
  /** The time that a fixed amount of work took, in any unit. */
  time: number;
  /** The share of that time in which the threads were not running. */
  interrupted: number;
}

/** The kept samples of one proof. */
export interface Sampled {
  samples: number[];
  disturbed: number;
}

/** A proof is far longer than a loop, so other work can slow it and miss the loops on both sides. */
const MOST_INTERRUPTED = 0.08;
/** Between the slowest and the fastest of a proof's samples, without the one at either end. */
const WIDEST_SPREAD = 1.15;
/** How much slower the loop may be at a run's end than at its start, and at its start than in the best earlier run. */
const SLOWDOWN = { withinRun: 1.15, betweenRuns: 1.05 };
const FEWEST_LOOPS_FOR_A_TREND = 60;

/**
 * The loop's time in the first and in the last third of a run, if that is long enough to tell. Time in
 * which the threads were not running is left out, since it is other work's doing and no sign of heat.
 */
export function paceOf(loops: Loop[]): [early: number, late: number] | [] {
  if (loops.length < FEWEST_LOOPS_FOR_A_TREND) return [];
  const third = Math.floor(loops.length / 3);
  return [loops.slice(0, third), loops.slice(-third)].map((part) =>
    median(part, ({ time, interrupted }) => time * (1 - interrupted)),
  ) as [number, number];
}

function isUnsteady({ samples, disturbed }: Sampled): boolean {
  const [least = 0, most = 0] = extent(sort(samples).slice(1, -1));
  // A median can move by any amount once half of its samples are disturbed.
  return most > WIDEST_SPREAD * least || 2 * disturbed >= samples.length;
}

/** `bestPace` is the best early pace of the device's earlier runs on as many threads. */
export function steadinessMarks(loops: Loop[], proofs: Sampled[], bestPace = Infinity): Mark[] {
  if ((mean(loops, ({ interrupted }) => interrupted) ?? 0) > MOST_INTERRUPTED) return ["busy"];
  const [early = 0, late = 0] = paceOf(loops);
  // Heating disturbs samples too, and is then the better explanation.
  if (late > SLOWDOWN.withinRun * early) return ["slowed"];
  if (proofs.some(isUnsteady)) return ["busy"];
  return early > SLOWDOWN.betweenRuns * bestPace ? ["slowed"] : [];
}
