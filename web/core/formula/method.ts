// The sentence that a paper needs beside the estimator's figures.

import { group } from "d3-array";
import { formatCount, plural } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import type { Table } from "../base/table.ts";
import type { DatasetIndex, Query } from "../base/types.ts";
import type { Chart } from "../chart/types.ts";
import { keyOf } from "../dataset/merge.ts";
import { ownText } from "../dataset/own.ts";
import type { Exportable } from "../export/export.ts";
import { labelsOf, versionedLabel } from "./reports.ts";

/** It is read from the table's data, so it says what the table has. */
function methodSentence(index: DatasetIndex, query: Query, { data }: Table): string {
  const rows = data.filter(({ value }) => value !== undefined);
  const used = group(rows, ({ curve, library, machine }) =>
    keyOf({ curve: `${curve}`, library: `${library}`, machine: `${machine}` }),
  );
  const configurations = index.configurations.filter((one) => used.has(keyOf(one)));
  const labels = configurations.map((one) => labelsOf(index, one));
  const libraries = configurations.map((one) => versionedLabel(index, one));
  const own = ownText(index, rows);
  const threads = configurations.flatMap(
    (one) => one.threads.findLast((count) => count <= (query.threads ?? Infinity)) ?? [],
  );
  const factors = rows.flatMap(({ value, high }) =>
    value && high ? Number(high) / Number(value) : [],
  );
  const widest = Math.ceil(100 * Math.max(1, ...factors)) / 100;
  return [
    `The costs are estimates by zkgauge, not measurements: it counts operations, and prices each from benchmarks of ${listed(libraries)}`,
    ` on ${listed(labels.map(({ curve }) => curve))}, run on ${listed(labels.map(({ machine }) => machine))}`,
    threads.length > 0 ? ` with up to ${plural(Math.max(...threads), "thread")}` : "",
    query.cores ? ` and rescaled to ${plural(query.cores, "core")}` : "",
    query.method === "paper" ? ", by zk-Bench's method" : "",
    rows.some(({ basis }) => basis === "extrapolated")
      ? "; some are extrapolated beyond what was measured"
      : "",
    rows.some(({ basis }) => basis === "at_least") ? "; those marked ≥ are lower bounds" : "",
    widest > 1 ? `; the widest 90% interval is a factor of ${formatCount(widest)} either way` : "",
    ` (dataset ${index.version}${own ? `, with our ${own}` : ""}).`,
  ].join("");
}

/** An answer of the estimator, in every format. The sentence is made only when it is asked for. */
export const exportable = (
  index: DatasetIndex,
  query: Query,
  table: Table,
  json: unknown,
  plot?: Chart,
): Exportable => ({
  table,
  json,
  plot,
  method: () => methodSentence(index, query, table),
  dataset: index.version,
  own: ownText(index, table.data),
});
