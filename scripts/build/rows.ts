// The dataset as flat rows, for spreadsheets. What is unknown is an empty cell.

import type { Table } from "../../web/core/base/table.ts";
import type { BenchRecord, Configuration, ProverRun } from "../../web/core/base/types.ts";
import { datasetDate } from "../../web/core/catalog/provers.ts";
import { machineOf } from "../../web/core/dataset/dataset.ts";
import { usablePart } from "../../web/core/records/marks.ts";

export function seriesRows(configurations: Configuration[]): Table["data"] {
  return configurations.flatMap(({ series: all, ...id }) =>
    all.flatMap(({ sizes, times, spreads, operation, ...rest }) =>
      sizes.map((size, i) => ({
        ...id,
        operation,
        size,
        ns: times[i],
        spread: spreads?.[i] ?? undefined,
        ...rest,
      })),
    ),
  );
}

const isSameRun = (a: ProverRun, b: ProverRun) =>
  a.origin === b.origin &&
  a.prover === b.prover &&
  a.statement === b.statement &&
  a.size === b.size;

function rowsOf(record: BenchRecord, runs: ProverRun[]): Table["data"] {
  const { source, date = datasetDate(source.dataset) } = record;
  return runs.flatMap(
    ({
      phases,
      shape,
      parameters,
      includes,
      zero_knowledge,
      post_quantum,
      relabelled,
      partial,
      ...run
    }) =>
      (phases.length > 0 ? phases : [undefined]).map((phase) => ({
        machine: machineOf(record).id,
        phase: phase?.name,
        ns: phase?.time,
        peak_memory_bytes: phase?.peak_memory_bytes,
        ...run,
        security_bits: relabelled?.security_bits ?? run.security_bits,
        date,
        kind: source.kind,
        source: source.title,
      })),
  );
}

/** A published run that an outside dataset has too is there once, as the dataset's. */
export function proverRows(records: BenchRecord[]): Table["data"] {
  const outside = records.flatMap(({ source, provers }) =>
    source.kind === "upstream" ? provers : [],
  );
  const isRepeat = ({ source }: BenchRecord, run: ProverRun) =>
    source.kind === "published" && outside.some((other) => isSameRun(run, other));
  return records.flatMap((record) =>
    rowsOf(
      record,
      usablePart(record).provers.filter((run) => !isRepeat(record, run)),
    ),
  );
}
