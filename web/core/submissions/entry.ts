// A submission, cut down to what its model's figures need, so that a hundred thousand fit in memory.
import { greatest, group, sort } from "d3-array";
import { formatCall, formatTime } from "../base/format.ts";
import type { BenchRecord, MachineClass, ProverRun, Series } from "../base/types.ts";
import { libraryLabel } from "../catalog/catalog.ts";
import { bestProofs, spreadOf, workloadKey } from "../dataset/devices.ts";
import { phaseOf } from "../dataset/runs.ts";
import { whyUnranked } from "../records/mark-texts.ts";
import { marksOf } from "../records/marks.ts";
import { type Expected, objectionTo } from "./expected.ts";
import { marketName, modelId, namesAModel } from "./models.ts";

/** All that a record says of a proof or a series, but for its times. Most submissions have the same few. */
export interface Subject {
  /** The same for every thread count and version. A model has one figure for each. */
  name: string;
  threads: number;
  run?: Omit<ProverRun, "phases">;
  series?: Omit<Series, "points">;
  sizes?: number[];
}

/**
 * A subject's number, and its times. A proof has its warm time, the two ends of its spread, and its first
 * proof's time if it has one. A proof that failed has none, and a series has one for each size.
 */
export type Figure = [subject: number, ...times: number[]];

export interface Entry {
  /** The run's fingerprint. */
  id: string;
  /** The same for all runs that one browser has signed under one name. */
  device: string;
  /** The ids of its model and of its browser. */
  model: string;
  browser: string;
  name: string;
  class?: MachineClass;
  cores?: number;
  date?: string;
  at: string;
  /** Why it cannot count, whatever the others of its model say. */
  objection?: string;
  figures: Figure[];
}

/** A browser's name becomes part of a file's, so any other counts as unnamed. */
const BROWSERS = ["chromium", "firefox", "safari", "webkit"];

function proofFigure(proof: ProverRun): [Subject, number[]] {
  // What differs between runs of one subject is left out.
  const { phases: _, note, proof_bytes, key_bytes, gas, ...run } = proof;
  const { time, samples = [], cold } = phaseOf(proof, "prove") ?? {};
  const times = time ? [time, ...spreadOf([time, ...samples]), ...(cold ? [cold] : [])] : [];
  return [{ name: workloadKey(run), threads: run.threads ?? 1, run }, times];
}

const seriesName = ({ library, curve, operation }: Series) =>
  `${operation} in ${library} on ${curve}`;

function seriesFigure(whole: Series): [Subject, number[]] {
  const { points, ...series } = whole;
  const sizes = points.map(({ size }) => size);
  const subject = { name: seriesName(whole), threads: series.threads ?? 1, series, sizes };
  return [subject, points.map(({ time }) => time)];
}

/** `numberOf` gives equal subjects the same number. */
export function entryOf(
  record: BenchRecord,
  id: string,
  expected: Expected[],
  numberOf: (subject: Subject) => number,
): Entry {
  const { machine, runtime, date, recorded_at, received_at } = record;
  const name = marketName(machine.label ?? machine.id);
  const series = [...group(record.series, seriesName).values()].map(
    (alike) => greatest(alike, ({ threads = 1 }) => threads) as Series,
  );
  return {
    id,
    device: machine.id,
    model: modelId(name),
    browser: BROWSERS.find((known) => known === runtime.name) ?? "browser",
    name,
    class: machine.class,
    cores: machine.cores,
    date,
    at: received_at ?? recorded_at ?? date ?? "",
    objection: namesAModel(name)
      ? (whyUnranked(marksOf(record)) ?? objectionTo(record, expected))
      : "It names no model.",
    figures: [
      ...sort(bestProofs(record), workloadKey).map(proofFigure),
      ...series.map(seriesFigure),
    ].map(([subject, times]) => [numberOf(subject), ...times]),
  };
}

/** The time by which figures are compared: a proof's warm time, or a series' at its largest size. */
export const levelOf = ({ run }: Subject, times: number[]): number | undefined =>
  run ? times[0] : times.at(-1);

export function figureText(subject: Subject, times: number[]): string {
  const { name, series, sizes = [] } = subject;
  const [level, size = 1] = [levelOf(subject, times), sizes.at(-1)];
  const call = series && (size > 1 ? formatCall(series.operation, size) : series.operation);
  const what = series ? `${call} in ${libraryLabel(series.library)}` : name;
  return `${what}: ${level === undefined ? "failed" : formatTime(level)}`;
}
