// Browser results, cut down to what compares devices.
import { greatest, group, least, quantile } from "d3-array";
import type { BenchRecord, Mark, ProverRun, SourceKind } from "../base/types.ts";
import { isOfThisDevice } from "../records/identity.ts";
import { isRankable, marksOf } from "../records/marks.ts";
import { machineOf } from "./dataset.ts";
import { oldestFirst } from "./merge.ts";
import { phaseOf } from "./runs.ts";

export interface DeviceRun {
  /** The workload's id, and for one of many sizes `@` and the size. */
  workload: string;
  /** Absent if it failed. */
  ns?: number;
  spread?: [low: number, high: number];
  failure?: string;
  threads?: number;
  version?: string;
  /** For a model, how many submitted runs the figure is the median of. */
  count?: number;
  /** Present if the only runs of it are ones that cannot be ranked. */
  marks?: Mark[];
}

/** One machine's browser, or one browser on all the submitted devices of a model. */
export interface Device {
  /** Its machine's id in the dataset. */
  id: string;
  label: string;
  kind: SourceKind | "own";
  source: string;
  date?: string;
  runs: DeviceRun[];
}

export const workloadKey = ({ circuit, size, size_unit }: Omit<ProverRun, "phases">): string =>
  size_unit === "leaves" ? circuit : `${circuit}@${size}`;

/** Each workload's proof on the number of threads that was fastest. A visitor's own circuit compares with no other. */
export function bestProofs({ provers }: BenchRecord): ProverRun[] {
  const comparable = provers.filter(({ statement }) => statement !== "own");
  return [...group(comparable, workloadKey).values()].map(
    (alike) => least(alike, (run) => phaseOf(run, "prove")?.time ?? Infinity) as ProverRun,
  );
}

/** The central 90% of some times. */
export const spreadOf = (times: number[]): [low: number, high: number] =>
  [0.05, 0.95].map((share) => Math.round(quantile(times, share) as number)) as [number, number];

/** A model's figures have this many digits. */
export const rounded = (ns = 0): number => Number(ns.toPrecision(4));

/** Whether a model's figure is nothing but the submission of a run that took `ns`. */
export const isSubmissionOf = (run: DeviceRun, ns: number | undefined): boolean =>
  run.count === 1 && run.ns === rounded(ns);

function runsOf(record: BenchRecord): DeviceRun[] {
  const marks = marksOf(record);
  return bestProofs(record).map((run) => {
    const { time, samples = [] } = phaseOf(run, "prove") ?? {};
    return {
      workload: workloadKey(run),
      ns: time,
      spread: samples.length > 1 ? spreadOf(samples) : undefined,
      failure: run.failure,
      threads: run.threads,
      version: run.framework_version,
      marks: isRankable(marks) ? undefined : marks,
    };
  });
}

/** Of a workload's runs, oldest first, the latest on the most threads. A marked run or a failure displaces no ranked time. */
function standing(runs: DeviceRun[]): DeviceRun {
  const timed = runs.filter(({ ns }) => ns);
  const ranked = timed.filter(({ marks }) => !marks);
  const latest = greatest(ranked.toReversed(), ({ threads = 1 }) => threads);
  return (latest ?? timed.at(-1) ?? runs.at(-1)) as DeviceRun;
}

/** A device for each browser in which the run page has made a proof. `kind` says whose the records are. */
export function devicesIn(records: BenchRecord[], kind: Device["kind"]): Device[] {
  // Other projects' circuits are none of the run page's workloads.
  const ours = records.filter(
    ({ runtime, source }) => runtime.kind === "browser" && source.kind !== "published",
  );
  return [...group(oldestFirst(ours), (record) => machineOf(record).id)].flatMap(([id, all]) => {
    const latest = all.at(-1) as BenchRecord;
    const runs = [...group(all.flatMap(runsOf), ({ workload }) => workload).values()].map(standing);
    const about = {
      label: machineOf(latest).label,
      source: latest.source.title,
      date: latest.date,
    };
    return runs.length > 0 ? { id, kind, ...about, runs } : [];
  });
}

/** The visitor's own device, and those whose records they have imported. */
export const storedDevices = (stored: BenchRecord[]): Device[] => [
  ...devicesIn(stored.filter(isOfThisDevice), "own"),
  ...devicesIn(
    stored.filter((record) => !isOfThisDevice(record)),
    "imported",
  ),
];
