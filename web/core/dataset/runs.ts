// From records to prover runs, each with its machine.
import type {
  BenchRecord,
  DatasetMachine,
  Phase,
  PhaseName,
  ProverRun,
  SourceKind,
} from "../base/types.ts";
import { datasetDate } from "../catalog/provers.ts";
import { usablePart } from "../records/marks.ts";
import { machineOf } from "./dataset.ts";
import { oldestFirst } from "./merge.ts";

export interface Run extends ProverRun {
  prover: string;
  statement: string;
  machine: DatasetMachine;
  date?: string;
  source: string;
  url?: string;
  kind: SourceKind;
  /** Whether it is the caller's, and in no dataset. */
  isOwn?: boolean;
  /** The step that its source rounds times to. Only the runs that are compared have this and the next. */
  resolution?: number;
  /** The size of the proof that a verifier is sent, which may not be the size that was recorded. */
  sentBytes?: number;
}

/** A run that failed gives no figures: what it recorded is of a part of the work. */
export const phaseOf = (run: ProverRun, name: PhaseName): Phase | undefined =>
  run.failure ? undefined : run.phases.find((phase) => phase.name === name);

/** Oldest first. The records are of the current format, in which a run names its prover and statement. */
export function runsIn(records: BenchRecord[]): Run[] {
  return oldestFirst(records).flatMap((record) => {
    const { source, date = datasetDate(source.dataset) } = record;
    const shared = {
      machine: machineOf(record),
      date,
      source: source.title,
      url: source.url,
      kind: source.kind,
    };
    return usablePart(record).provers.map((run) => ({ ...run, ...shared }) as Run);
  });
}

/** The caller's own count as later than the dataset's. */
export const runsWithOwn = (shipped: BenchRecord[], own: BenchRecord[]): Run[] => [
  ...runsIn(shipped),
  ...runsIn(own).map((run) => ({ ...run, isOwn: true })),
];
