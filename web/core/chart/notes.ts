// What a reader must be told beside a chart: what its marks mean, and what makes it less than fair.

import { extent, group } from "d3-array";
import { plural } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import type { RuntimeKind } from "../base/types.ts";
import { dashedIn, drawable, joinedIn } from "./series.ts";
import type { Chart, Datum } from "./types.ts";

const RUNTIMES: Record<RuntimeKind, string> = {
  browser: "in a browser",
  app: "in an app",
  node: "in Node",
  native: "natively",
};

const distinct = <T>(data: Datum[], read: (datum: Datum) => T | undefined): T[] => [
  ...new Set(data.flatMap((datum) => read(datum) ?? [])),
];

/** A date may be only a year or a month, so the two are compared as far as both go. */
function areOverAYearApart(first: string, last: string): boolean {
  const yearLater = first.replace(/^\d{4}/, (year) => String(Number(year) + 1));
  return last.slice(0, first.length) > yearLater.slice(0, last.length);
}

export const programOf = ({ about }: Datum): string | undefined => about?.prover ?? about?.library;

/** The name of a line has no room for its version and threads. */
function programsNote({ data }: Chart): string[] {
  const isOneProgram = distinct(data, programOf).length === 1;
  const named = group(data.filter(programOf), (one) =>
    isOneProgram ? one.series : programOf(one),
  );
  const described = [...named].flatMap(([name, own]) => {
    const threads = distinct(own, (one) => one.threads).sort((a, b) => a - b);
    const facts = [
      distinct(own, (one) => one.version).join(" or "),
      threads.map((count) => plural(count, "thread")).join(" or "),
    ].filter(Boolean);
    return facts.length > 0 ? `${name} (${facts.join(", ")})` : [];
  });
  return described.length > 0 ? [`The figures are for ${described.join("; ")}.`] : [];
}

function caveats({ data }: Chart): string[] {
  const measured = data.filter(({ estimate }) => !estimate);
  const threads = distinct(measured, (one) => one.threads).sort((a, b) => a - b);
  const runtimes = Object.entries(RUNTIMES).flatMap(([kind, place]) =>
    measured.some(({ runtime }) => runtime === kind) ? place : [],
  );
  const [first = "", last = ""] = extent(measured, ({ date }) => date);
  const programs = group(measured, (one) => programOf(one) ?? one.label ?? one.series);
  const bounded = distinct(data, (one) =>
    one.estimate === "at_least" ? (one.label ?? one.series) : undefined,
  );
  return [
    bounded.length > 0 && `These are lower bounds: ${bounded.join("; ")}.`,
    threads.length > 1 && `These ran on unequal threads: ${threads.join(", ")}.`,
    threads.length > 0 &&
      measured.some((one) => one.threads === undefined) &&
      "Some do not state their threads.",
    runtimes.length > 1 &&
      `Some ran ${listed(runtimes.map((place, i) => (i ? `some ${place}` : place)))}.`,
    ...[...programs].map(([name, own]) => {
      const versions = distinct(own, (one) => one.version).sort();
      return versions.length > 1 && `${name} appears in versions ${listed(versions)}.`;
    }),
    areOverAYearApart(first, last) &&
      `These were measured more than a year apart, from ${first.slice(0, 4)} to ${last.slice(0, 4)}.`,
  ].filter((caveat) => caveat !== false);
}

export const notesOf = (chart: Chart): string[] => [
  ...caveats(chart),
  ...(chart.notes ?? []),
  ...programsNote(chart),
];

/** What the marks of the picture mean, for those that it has. */
export function keyOf(chart: Chart): string {
  const { kind, data } = chart;
  const has = (test: (datum: Datum) => unknown) => data.some(test);
  const hasSpread = ({ low = 0, high = 0 }: Datum) => high > low;
  const isPlane = kind === "lines" || kind === "scatter" || kind === "share";
  const isJoined = joinedIn(chart);
  const isDashed = dashedIn(chart);
  const spread = kind === "ranges" ? "bar" : "whisker";
  const isEstimate = ({ estimate }: Datum) => estimate && estimate !== "at_least";
  const isMeasured = has((one) => !one.estimate);
  const sentences: Record<string, unknown> = {
    "These are estimates, not measurements.": isPlane && !isMeasured,
    "A symbol on a line is a measurement.":
      kind === "lines" && isMeasured && has((one) => one.estimate),
    [`A dashed line is ${isMeasured ? "estimated" : "extrapolated"}.`]: has(
      (one) => isJoined(one) && isDashed(one),
    ),
    "A ringed symbol is an estimate.":
      isPlane && isMeasured && has((one) => one.estimate && !isJoined(one)),
    "≈ marks an estimate.": !isPlane && has(isEstimate),
    "A pale bar was not measured.": kind === "bars" && has((one) => one.estimate),
    [`A band is an estimate's ${isMeasured ? "" : "90% "}interval.`]: has(
      (one) => isJoined(one) && one.estimate && hasSpread(one),
    ),
    [`An estimate's ${spread} is its ${kind === "ranges" ? "90% " : ""}interval.`]:
      kind !== "heat" && has((one) => !isJoined(one) && one.estimate && hasSpread(one)),
    [`A measurement's ${spread} spans the central 90% of its samples, or the drift of its machine if that was more.`]:
      kind !== "heat" && has((one) => !one.estimate && hasSpread(one)),
    "A cross at the top is a run that failed.": isPlane && has((one) => one.value === undefined),
    "A cross is the time that it would take if it could run.":
      kind === "ranges" && has((one) => one.failure && one.value),
    "< marks a figure that its source rounded to zero.":
      !isPlane && has((one) => one.value === 0 && one.resolution),
    "Figures of zero or less have no place on a logarithmic axis, and are only in the table and the CSV.":
      isPlane && drawable(chart).length < data.length,
  };
  return Object.keys(sentences)
    .filter((sentence) => sentences[sentence])
    .join(" ");
}
