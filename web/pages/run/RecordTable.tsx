// A whole record as one table, with the times where a phone shows them.
import type { ReactNode } from "react";
import { formatCall, formatTime } from "../../core/base/format.ts";
import type { BenchRecord } from "../../core/base/types.ts";
import { curveLabel } from "../../core/catalog/catalog.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { recordExport } from "./exported.ts";

export const COLUMNS = [
  { heading: "Operation" },
  { heading: "Median", isNumeric: true },
  { heading: "Workload" },
  { heading: "Curve" },
  { heading: "Threads", isNumeric: true },
];

const callText = (name: string, size: number): string => (size > 1 ? formatCall(name, size) : name);

function rowsOf({ series, provers, failures = [] }: BenchRecord): ReactNode[][] {
  return [
    ...provers.flatMap(({ circuit, curve, size, threads, phases, failure }) => {
      const row = (name: string, result?: string) => [
        callText(name, size),
        result,
        circuit,
        curveLabel(curve),
        threads,
      ];
      return [
        ...phases.map(({ name, time }) => row(name, time ? formatTime(time) : undefined)),
        ...(failure ? [row("prove", `failed: ${failure}`)] : []),
      ];
    }),
    ...series.flatMap(({ origin, library, curve, operation, threads, points }) =>
      points.map(({ size, time }) => [
        callText(operation, size),
        formatTime(time),
        origin ?? library,
        curveLabel(curve),
        threads,
      ]),
    ),
    ...failures.map(({ library, curve, operation, size, threads, reason }) => [
      callText(operation, size),
      `failed: ${reason}`,
      library,
      curveLabel(curve),
      threads,
    ]),
  ];
}

export const RecordTable = ({
  label,
  record,
}: {
  label: string;
  record: BenchRecord;
}): ReactNode => (
  <DataTable
    label={label}
    columns={COLUMNS}
    rows={rowsOf(record)}
    exported={() => recordExport("Benchmarks", record)}
  />
);
