// Whether a submitted proof's time is believable, given the same run's arithmetic and our own machines.
import { least, min, sum } from "d3-array";
import { formatTime } from "../base/format.ts";
import type { BenchRecord, ProverRun, Series } from "../base/types.ts";
import { findProver } from "../catalog/provers.ts";
import { versionOfRun, versionText } from "../catalog/versions.ts";
import { bestProofs, workloadKey } from "../dataset/devices.ts";
import { phaseOf } from "../dataset/runs.ts";

/** What the build knows of one workload's proof. */
export interface Expected {
  workload: string;
  prover?: string;
  statement?: string;
  /** Its shortest time in the browsers that we measured. */
  fastest: number;
  /** The operations that its recipe counts, if it has one. */
  terms?: { operation: string; size: number; count: number }[];
  /** The prover's version that the recipe describes. The terms say nothing of a run of another. */
  version?: string;
}

export const EXPECTED_FILE = "expected.json";

/** The factors by which a proof may be under its MSMs' time, and over its whole recipe's. Ours are near 1. */
const TOLERANCE = { under: 2, over: 3 };
/** A small proof has serial steps that recipes leave out, so beyond this many threads it need not gain as its arithmetic does. */
const MOST_THREADS_THAT_GAIN = 4;
/** Ours have two cores. The best desktops are several times as fast, and none is this many. */
const MOST_LEAD = 20;
/** A small MSM takes much longer for each point, so a time is scaled up to at most this many times its size. */
const MOST_GROWTH = 4;

/** The time of all of a term's calls, scaled from the nearest size that the series has. */
function termTime(series: Series[], term: NonNullable<Expected["terms"]>[0]): number | undefined {
  const { points = [] } = series.find(({ operation }) => operation === term.operation) ?? {};
  const nearest = least(points, ({ size }) => Math.abs(Math.log(size / term.size)));
  if (!nearest || term.size > MOST_GROWTH * nearest.size) return undefined;
  return (term.count * nearest.time * term.size) / nearest.size;
}

/**
 * A proof cannot take much less than its MSMs, nor much more than all that its recipe counts. Small FFTs
 * gain less from many threads when they are timed alone, so they are no part of the lower bound.
 */
function disagreement(
  run: ProverRun,
  ns: number,
  record: BenchRecord,
  { terms, version }: Expected,
): string | undefined {
  const prover = findProver(run.prover);
  if (!terms || !prover || versionText(versionOfRun(prover, run)) !== version) return undefined;
  const own = record.series.filter(
    ({ curve, threads, points, ...series }) =>
      series.library === prover.library &&
      curve === run.curve &&
      (threads === run.threads || points[0]?.size === 1),
  );
  const times = terms.map((term) => termTime(own, term));
  const msms = sum(times.filter((_, i) => terms[i]?.operation.startsWith("msm")));
  const whole = times.includes(undefined) ? Infinity : sum(times);
  const start = `It disagrees with itself: ${run.circuit} took ${formatTime(ns)}, but by its own arithmetic`;
  if (ns * TOLERANCE.under < msms)
    return `${start} that proof's MSMs alone take ${formatTime(msms)}.`;
  const idle = Math.max((run.threads ?? 1) / MOST_THREADS_THAT_GAIN, 1);
  return ns > TOLERANCE.over * idle * whole
    ? `${start} that proof takes about ${formatTime(whole)}.`
    : undefined;
}

/** Why a record's proofs cannot be right. Nothing, if they can. */
export function objectionTo(record: BenchRecord, expected: Expected[]): string | undefined {
  for (const run of bestProofs(record)) {
    const ns = phaseOf(run, "prove")?.time;
    if (ns === undefined) continue;
    const known = expected.find(({ workload }) => workload === workloadKey(run));
    const found = known && disagreement(run, ns, record, known);
    if (found) return found;
    // The explorer's circuits are many, so one that we have not run is held against its prover's quickest.
    const alike = ({ prover, statement }: Expected) =>
      prover === run.prover && statement === run.statement;
    const fastest = known?.fastest ?? min(expected.filter(alike), (one) => one.fastest) ?? 0;
    if (ns * MOST_LEAD < fastest)
      return `It is too fast to believe: ${run.circuit} took ${formatTime(ns)}, where the fastest browser that we measured takes ${formatTime(fastest)}.`;
  }
  return undefined;
}
