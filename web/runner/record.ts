// From a run's outcomes to a record.
import { group, max } from "d3-array";
import type {
  BenchRecord,
  Failure,
  Machine,
  Point,
  ProverRun,
  Runtime,
  Series,
} from "../core/base/types.ts";
import { ownShape } from "../core/circuits/benchmarks.ts";
import { BINARY, circuitText } from "../core/circuits/merkle.ts";
import { parseRecord, RECORD_HEADER, summarize } from "../core/records/records.ts";
import type { Timings } from "./jobs/job.ts";
import { starkParameters } from "./jobs/stark.ts";
import {
  type ArithmeticWorkload,
  keyedAt,
  type ProofWorkload,
  usesThreads,
} from "./jobs/workload.ts";
import type { Outcome } from "./run.ts";

/** From the lock files; see vite.config.ts. */
declare const LIBRARY_VERSIONS: Record<string, string>;

const SIZE_UNITS = { merkle: "leaves", mimc: "rounds", own: "constraints" };

const rounded = (ns: number): number => Number(ns.toPrecision(5));

/** `cold` runs from a fresh worker to the end of its first proof. */
export type Timed = keyof Timings | "cold";

function samplesOf(timings: Timings[], phase: Timed): number[] {
  if (phase !== "cold") return timings.flatMap((timing) => timing[phase] ?? []);
  const [first] = samplesOf(timings, "first");
  return first ? samplesOf(timings, "ready").map((ready) => ready + first) : [];
}

export function measurement({ timings }: Outcome, phase: Timed): Omit<Point, "size"> | undefined {
  const samples = samplesOf(timings, phase).map(rounded);
  if (samples.length === 0) return undefined;
  const { median, stddev } = summarize(samples);
  return { time: rounded(median), stddev: stddev && rounded(stddev), samples };
}

export function threadsUsed({ case: { workload, operation }, threads }: Outcome): number {
  return usesThreads(workload, operation) ? threads : 1;
}

function toSeries(outcomes: Outcome[]): Series {
  const [first] = outcomes as [Outcome];
  const { id, library, versionOf, note } = first.case.workload as ArithmeticWorkload;
  const version = LIBRARY_VERSIONS[versionOf];
  return {
    curve: first.case.curve,
    library,
    library_version: library === "halo2_curves" ? `${versionOf} ${version}` : version,
    operation: first.case.operation,
    threads: threadsUsed(first),
    origin: id,
    note,
    points: outcomes.map(
      (outcome) => ({ size: outcome.case.size, ...measurement(outcome, "run") }) as Point,
    ),
  };
}

function toFailure(outcome: Outcome): Failure {
  const { workload, curve, operation, size } = outcome.case;
  const { library } = workload as ArithmeticWorkload;
  const reason = outcome.failure as string;
  return { curve, library, operation, size, threads: threadsUsed(outcome), reason };
}

export function toProverRun(outcome: Outcome): ProverRun {
  const { case: one, facts, failure } = outcome;
  const workload = one.workload as ProofWorkload;
  const { id, kind, prover, framework, versionOf, system } = workload;
  const phases = (["setup", "witness", "prove", "verify"] as const).flatMap((name) => {
    const { time, samples } = measurement(outcome, name) ?? {};
    const ofProving = name === "prove" && {
      first: measurement(outcome, "first")?.time,
      cold: measurement(outcome, "cold")?.time,
      peak_memory_bytes: facts.memoryBytes,
    };
    return time === undefined || failure ? [] : [{ name, time, samples, ...ofProving }];
  });
  const { statement, size_unit } =
    kind === "groth16" ? keyedAt(one.size) : { statement: kind, size_unit: SIZE_UNITS[kind] };
  const tree = workload.kind === "merkle" ? workload : statement === "merkle" && BINARY;
  const shape = one.own
    ? { ...one.own.shape, ...(facts.shares && { witness: facts.shares }) }
    : facts.stated?.shape;
  const isKeyed = kind === "own" || kind === "groth16";
  const run: ProverRun = {
    prover,
    framework,
    framework_version: LIBRARY_VERSIONS[versionOf],
    system,
    curve: one.curve,
    statement,
    circuit: id,
    size: one.size,
    size_unit,
    constraints: facts.rows,
    public_inputs: isKeyed && shape && shape.kind !== "air" ? shape.public : 1,
    security_bits: facts.conjecturedBits || undefined,
    proven_security_bits: facts.provenBits,
    zero_knowledge: workload.isZeroKnowledge,
    includes: workload.includes,
    threads: threadsUsed(outcome),
    proof_bytes: facts.proofBytes,
    key_bytes: facts.keyBytes,
    origin: id,
    note: [
      outcome.isPartial && "The run was cut short, so it has fewer samples and no sizes.",
      !(isKeyed || outcome.isPartial) && "The peak memory includes key generation.",
      workload.note,
    ]
      .filter(Boolean)
      .join(" "),
    failure,
    phases,
    ...facts.stated,
    parameters: tree
      ? { tree: circuitText(tree), ...facts.stated?.parameters }
      : one.stark && starkParameters(one.stark),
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

/** A failure with a visitor's files can quote them, and says nothing of the device. */
export const isRecorded = ({ case: { own }, failure, isNotLoaded }: Outcome): boolean =>
  !(own && failure) && !isNotLoaded;

export function toRecord(all: Outcome[], machine: Machine, runtime: Runtime): BenchRecord {
  const outcomes = distinct(all.filter(isRecorded));
  const isArithmetic = (outcome: Outcome) => outcome.case.workload.kind === "arithmetic";
  const arithmetic = outcomes.filter((outcome) => isArithmetic(outcome) && !outcome.failure);
  const failed = outcomes.filter((outcome) => isArithmetic(outcome) && outcome.failure);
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
    series: [...group(arithmetic, keyOf).values()].map(toSeries),
    provers: outcomes.filter((outcome) => !isArithmetic(outcome)).map(toProverRun),
    failures: failed.length > 0 ? failed.map(toFailure) : undefined,
  };
  return parseRecord(JSON.stringify(record), "The run's record").record;
}
