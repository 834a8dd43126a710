// What a run has found out about one case.
import type { Mark } from "../core/base/types.ts";
import type { Case, Facts, Timings } from "./jobs/job.ts";

export interface Outcome {
  case: Case;
  /** The pool's real size. */
  threads: number;
  /** Those of each fresh worker, and then the samples that are kept. Every one had its answer checked. */
  timings: Timings[];
  /** How many of the kept samples were disturbed. */
  disturbed: number;
  /** How many samples were taken again, because they were disturbed or the tab was hidden. */
  retaken: number;
  facts: Facts;
  /** Those of the whole run that it is from. */
  marks: Mark[];
  /** When it was last added to, in milliseconds since 1970. */
  at?: number;
  failure?: string;
  /** Whether the failure is that of a download, and so not of the device. */
  isNotLoaded?: boolean;
  /** Whether it lacks some of its samples. */
  isPartial?: boolean;
}

export const threadsUsed = ({ case: { isSerial }, threads }: Outcome): number =>
  isSerial ? 1 : threads;

/** A failure with a visitor's files can quote them, and says nothing of the device. */
export const isRecorded = ({ case: { own }, failure, isNotLoaded }: Outcome): boolean =>
  !(own && failure) && !isNotLoaded;
