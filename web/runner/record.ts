// From a run's outcomes to a record.
import { group, max } from "d3-array";
import type {
  BenchRecord,
  Failure,
  Machine,
  Phase,
  Point,
  ProverRun,
  Runtime,
  Series,
} from "../core/base/types.ts";
import { ownShape } from "../core/circuits/benchmarks.ts";
import { parseRecord, RECORD_HEADER, summarize } from "../core/records/records.ts";
import type { Case, Timings } from "./jobs/job.ts";
import { isRecorded, type Outcome, threadsUsed } from "./outcome.ts";

/** From the lock files; see vite.config.ts. */
declare const LIBRARY_VERSIONS: Record<string, string>;

const rounded = (ns: number): number => Number(ns.toPrecision(5));

/** `cold` runs from a fresh worker to the end of its first proof. */
export type Timed = keyof Timings | "cold";

function samplesOf(timings: Timings[], phase: Timed): number[] {
  if (phase !== "cold") return timings.flatMap((timing) => timing[phase] ?? []);
  return timings.flatMap(({ ready = 0, first }) => (first ? ready + first : []));
}

export function measurement({ timings }: Outcome, phase: Timed): Omit<Point, "size"> | undefined {
  const samples = samplesOf(timings, phase).map(rounded);
  if (samples.length === 0) return undefined;
  const { median, stddev } = summarize(samples);
  // A later worker finds its code already compiled, so only the earliest is what a visitor waits for.
  const time = phase === "cold" || phase === "first" ? (samples[0] as number) : rounded(median);
  return { time, stddev: stddev && rounded(stddev), samples };
}

function toSeries(outcomes: Outcome[]): Series {
  const [first] = outcomes as [Outcome];
  const { workload, curve, operation, series } = first.case;
  const { library, note } = series as Series;
  const version = LIBRARY_VERSIONS[workload.versionOf];
  return {
    curve,
    library,
    library_version: library === "halo2_curves" ? `${workload.versionOf} ${version}` : version,
    operation,
    threads: threadsUsed(first),
    origin: workload.id,
    note,
    points: outcomes.map((outcome) => ({
      size: outcome.case.size,
      ...(measurement(outcome, "run") as Omit<Point, "size">),
      disturbed: outcome.disturbed || undefined,
    })),
  };
}

function toFailure(outcome: Outcome): Failure {
  const { series, curve, operation, size } = outcome.case;
  const [{ library }, reason] = [series as Series, outcome.failure as string];
  return { curve, library, operation, size, threads: threadsUsed(outcome), reason };
}

function phasesOf(outcome: Outcome): Phase[] {
  const cold = measurement(outcome, "cold");
  const ofProving = {
    disturbed: outcome.disturbed || undefined,
    first: measurement(outcome, "first")?.time,
    cold: cold?.time,
    cold_samples: cold?.samples?.length === 1 ? undefined : cold?.samples,
    peak_memory_bytes: outcome.facts.memoryBytes,
  };
  return (["setup", "witness", "prove", "verify"] as const).flatMap((name) => {
    const { time, samples } = measurement(outcome, name) ?? {};
    return time === undefined ? [] : { name, time, samples, ...(name === "prove" && ofProving) };
  });
}

export function toProverRun(outcome: Outcome): ProverRun {
  const { case: one, facts, failure, isPartial } = outcome;
  const { id, versionOf } = one.workload;
  const described = one.run as NonNullable<Case["run"]>;
  const shape = one.own
    ? { ...one.own.shape, ...(facts.shares && { witness: facts.shares }) }
    : facts.stated?.shape;
  const run: ProverRun = {
    ...described,
    framework_version: LIBRARY_VERSIONS[versionOf],
    curve: one.curve,
    circuit: id,
    size: one.size,
    constraints: facts.rows,
    public_inputs: shape?.kind === "r1cs" || shape?.kind === "gates" ? shape.public : 1,
    security_bits: facts.conjecturedBits || undefined,
    proven_security_bits: facts.provenBits,
    threads: threadsUsed(outcome),
    proof_bytes: facts.proofBytes,
    key_bytes: facts.keyBytes,
    origin: id,
    failure,
    partial: isPartial,
    phases: failure ? [] : phasesOf(outcome),
    ...facts.stated,
    parameters: described.parameters && { ...described.parameters, ...facts.stated?.parameters },
  };
  return { ...run, shape: shape ?? ownShape(run) };
}

/** Where shared memory was refused, cases that asked for different pools all ran on one thread. */
export function distinct(outcomes: Outcome[]): Outcome[] {
  const same = group(
    outcomes,
    ({ case: { workload, curve, operation, size }, threads }) =>
      `${workload.id} ${curve} ${operation} ${size} ${threads}`,
  );
  return [...same.values()].flatMap((repeats) => repeats.slice(0, 1));
}

export function toRecord(all: Outcome[], machine: Machine, runtime: Runtime): BenchRecord {
  const outcomes = distinct(all.filter(isRecorded));
  const arithmetic = outcomes.filter(({ case: one, failure }) => one.series && !failure);
  const failed = outcomes.filter(({ case: one, failure }) => one.series && failure);
  const marks = [...new Set(outcomes.flatMap(({ marks }) => marks))];
  const keyOf = (outcome: Outcome) => {
    const { workload, curve, operation } = outcome.case;
    return `${workload.id} ${curve} ${operation} ${threadsUsed(outcome)}`;
  };
  const recorded_at = new Date(max(outcomes, ({ at }) => at) ?? Date.now()).toISOString();
  const record: BenchRecord = {
    ...RECORD_HEADER,
    date: recorded_at.slice(0, 10),
    recorded_at,
    machine,
    runtime,
    source: { kind: "measured", title: "zkgauge's run page" },
    marks: marks.length > 0 ? marks : undefined,
    series: [...group(arithmetic, keyOf).values()].map(toSeries),
    provers: outcomes.filter(({ case: one }) => one.run).map(toProverRun),
    failures: failed.length > 0 ? failed.map(toFailure) : undefined,
  };
  return parseRecord(JSON.stringify(record), "The run's record").record;
}
