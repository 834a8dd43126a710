import type { BenchRecord } from "../../web/core/base/types.ts";
import type { Prediction } from "../../web/core/cost/prediction.ts";
import type { Case } from "../../web/runner/jobs/job.ts";

export interface SummaryRow {
  id: string;
  curve: string;
  operation: string;
  threads: number;
  size: number;
  median_ms: number | null;
  /** From a fresh worker to its first proof, without the download. One sample. */
  first_ms?: number;
  /** A record holds a time only if every sample's answer was checked. */
  checked: boolean;
  /** The recipe's estimate, where the run has the arithmetic for one. */
  predicted_ms?: number;
}

/** One row for each case that was planned, whether or not the record has it. */
export function summaryOf(
  cases: Case[],
  record: BenchRecord | undefined,
  predicted: Prediction[],
): SummaryRow[] {
  return cases.map(({ workload, curve, operation, size, ...planned }) => {
    const { id } = workload;
    const threads = planned.isSerial ? 1 : planned.threads;
    const isCase = (found: { origin?: string; curve: string; threads?: number; size?: number }) =>
      found.origin === id &&
      found.curve === curve &&
      found.threads === threads &&
      (found.size ?? size) === size;
    const series = record?.series.find((one) => isCase(one) && one.operation === operation);
    const proving = record?.provers.find(isCase)?.phases.find(({ name }) => name === "prove");
    const time = (series?.points.find((point) => point.size === size) ?? proving)?.time;
    const estimate = predicted.find(({ run }) => isCase(run))?.amount.value;
    return {
      id,
      curve,
      operation,
      threads,
      size,
      median_ms: time === undefined ? null : time / 1e6,
      first_ms: proving?.cold && proving.cold / 1e6,
      checked: time !== undefined,
      predicted_ms: estimate && estimate / 1e6,
    };
  });
}
