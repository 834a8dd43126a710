// Whether the device was steady during a run, as the reference loop and the samples show.
import { greatest, mean, median, min, sum } from "d3-array";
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
  /** The times of the loops around them. */
  loops: number[];
}

/**
 * Of all the loops' time. A proof is far longer than a loop, so other work can slow it and miss the loops
 * on both sides. The page itself takes up to 2% of two cores, and 6% from other work slows a proof by a tenth.
 */
const MOST_INTERRUPTED = 0.04;
/** Even an idle device interrupts a loop now and then, which is much of a short run's few. */
const FEWEST_INTERRUPTED_LOOPS = 3;
const HOPELESSLY_INTERRUPTED = 0.25;
/** Other work only ever slows a proof, so a median this far above the fastest sample has been slowed. */
const MOST_OVER_FASTEST = 1.1;
/** How much slower the loop may be at a run's end than at its start, and than in the best earlier run. */
const SLOWDOWN = { withinRun: 1.15, betweenRuns: 1.05 };
const FEWEST_LOOPS_FOR_A_TREND = 60;
const FEWEST_LOOPS_FOR_A_PACE = 6;

function interruptedShare(loops: Loop[]): number {
  const shares = loops.map(({ interrupted }) => interrupted);
  return shares.filter(Boolean).length < FEWEST_INTERRUPTED_LOOPS ? 0 : (mean(shares) as number);
}

/** Whether other work takes so much of the device that no retake could be undisturbed. */
export const isHopeless = (loops: Loop[]): boolean =>
  interruptedShare(loops) > HOPELESSLY_INTERRUPTED;

/** Time in which the threads were not running is left out, since it is other work's doing and no sign of heat. */
function hasSlowed(loops: Loop[]): boolean {
  if (loops.length < FEWEST_LOOPS_FOR_A_TREND) return false;
  const third = Math.floor(loops.length / 3);
  const [early = 0, late = 0] = [loops.slice(0, third), loops.slice(-third)].map((part) =>
    median(part, ({ time, interrupted }) => time * (1 - interrupted)),
  );
  return late > SLOWDOWN.withinRun * early;
}

/** The loop's time around the run's longest proof, if it has enough samples to tell. */
export function paceOf(proofs: Sampled[]): number | undefined {
  const { loops = [] } = greatest(proofs, ({ samples }) => sum(samples)) ?? {};
  return loops.length >= FEWEST_LOOPS_FOR_A_PACE ? median(loops) : undefined;
}

/** A median can move by any amount once half of its samples are disturbed. */
const isUnsteady = ({ samples, disturbed }: Sampled): boolean =>
  2 * disturbed >= samples.length ||
  (median(samples) as number) > MOST_OVER_FASTEST * (min(samples) as number);

/** `bestPace` is the best pace of the device's earlier runs on as many threads. */
export function steadinessMarks(loops: Loop[], proofs: Sampled[], bestPace = Infinity): Mark[] {
  if (interruptedShare(loops) > MOST_INTERRUPTED) return ["busy"];
  // Heating disturbs samples too, and is then the better explanation.
  if (hasSlowed(loops)) return ["slowed"];
  if (proofs.some(isUnsteady)) return ["busy"];
  return (paceOf(proofs) ?? 0) > SLOWDOWN.betweenRuns * bestPace ? ["slowed"] : [];
}
