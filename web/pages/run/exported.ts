// What the files of a run's tables say beside their cells.
import type { Table } from "../../core/base/table.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { browserRuntime, thisDevice } from "../../runner/device.ts";
import type { Outcome } from "../../runner/outcome.ts";
import { toRecord } from "../../runner/record.ts";

type Exported = Pick<Table, "caption" | "data" | "sources" | "notes">;

export function recordExport(subject: string, record: BenchRecord): Exported {
  const { series, provers, failures = [], date, source } = record;
  const machine = machineOf(record).label;
  const proofs = provers.flatMap(
    ({ phases, failure, origin, circuit, curve, size, threads, proof_bytes }) => {
      const run = { workload: origin ?? circuit, curve, size, threads };
      return [
        ...phases.map(({ name, time, cold, peak_memory_bytes }) => ({
          ...{ operation: name, ...run, median_ns: time },
          ...{ first_proof_ns: cold, peak_memory_bytes, proof_bytes },
        })),
        ...(failure ? [{ operation: "prove", ...run, failure }] : []),
      ];
    },
  );
  const arithmetic = series.flatMap(({ operation, origin, library, curve, threads, points }) =>
    points.map(({ size, time }) => ({
      operation,
      workload: origin ?? library,
      curve,
      size,
      threads,
      median_ns: time,
    })),
  );
  const failed = failures.map(({ operation, library: workload, curve, size, threads, reason }) => ({
    ...{ operation, workload, curve, size, threads },
    failure: reason,
  }));
  return {
    caption: `${subject}: ${machine}${date ? `, ${date}` : ""}`,
    data: [...proofs, ...arithmetic, ...failed].map((row) => ({ ...row, machine, date })),
    sources: [source.title],
    notes: [],
  };
}

export const outcomesExport =
  (subject: string, outcomes: Outcome[], ...notes: string[]) =>
  (): Exported => ({
    ...recordExport(subject, toRecord(outcomes, thisDevice(), browserRuntime())),
    notes,
  });
