// The sentence that a paper needs beside the estimator's figures.

import { max } from "d3-array";
import { formatCount, plural } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import type { Table } from "../base/table.ts";
import type { DatasetIndex, PricedOn, Query } from "../base/types.ts";
import { BASE_UNITS } from "../chart/text.ts";
import type { Chart } from "../chart/types.ts";
import { keyOf } from "../dataset/merge.ts";
import { ownText } from "../dataset/own.ts";
import type { Exportable } from "../export/export.ts";
import { DIMENSIONS } from "./analysis.ts";
import { threadsWithin } from "./defaults.ts";
import { givenTexts } from "./given.ts";
import { labelsOf, versionedLabel } from "./labels.ts";
import { configurationsIn } from "./rows.ts";

const MOST_PAIRED = 6;

function benchmarksText(index: DatasetIndex, query: Query, used: PricedOn[]): string {
  const all = used.map((id) => {
    const summary = index.configurations.find((one) => keyOf(one) === keyOf(id));
    const most = summary && threadsWithin(summary, id.threads ?? query.threads);
    return { ...labelsOf(index, id), library: versionedLabel(index, id), most };
  });
  const [curves, libraries, machines] = DIMENSIONS.map((dimension) => [
    ...new Set(all.map((one) => one[dimension])),
  ]) as [string[], string[], string[]];
  const withThreads = (count?: number) =>
    count ? ` with ${count > 1 ? "up to " : ""}${plural(count, "thread")}` : "";
  // Three separate lists would not say which library goes with which curve.
  const isPaired = curves.length > 1 && libraries.length > 1 && all.length <= MOST_PAIRED;
  if (!isPaired && all.length === new Set(used.map(keyOf)).size)
    return `${listed(libraries)} on ${listed(curves)}, run on ${listed(machines)}${withThreads(max(all, ({ most }) => most))}`;
  const each = all.map(
    ({ library, curve, machine, most }) =>
      `${library} on ${curve}${machines.length > 1 ? ` (${machine})` : ""}${withThreads(most) || " with an unknown number of threads"}`,
  );
  return `${listed(each)}${machines.length > 1 ? "" : `, run on ${machines[0]}`}`;
}

/** It is read from the table's data, so it says what the table has. */
function methodSentence(index: DatasetIndex, query: Query, { data }: Table): string {
  const rows = data.filter(({ value }) => value !== undefined);
  // A plain number, such as a size, is priced on nothing.
  const priced = rows.filter(({ unit, low, high }) => unit !== BASE_UNITS.count || low !== high);
  const used = configurationsIn(priced.length > 0 ? priced : rows);
  const own = ownText(index, used);
  const given = givenTexts(query);
  const factors = rows.flatMap(({ value, high }) =>
    value && high ? Number(high) / Number(value) : [],
  );
  const widest = Math.ceil(100 * Math.max(1, ...factors)) / 100;
  return [
    "The costs are estimates by zkgauge, not measurements: it counts operations, and prices each from benchmarks of ",
    benchmarksText(index, query, used),
    given.length > 0 ? `, scaled to our own machine's timings of ${listed(given)}` : "",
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
  own: ownText(index, configurationsIn(table.data)),
});
