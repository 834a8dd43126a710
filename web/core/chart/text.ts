// A chart in words: for tooltips, tables and notes.
import { formatCount, formatRounded, formatSize, formatTick } from "../base/format.ts";
import type { Table } from "../base/table.ts";
import type { Chart, ChartUnit, Datum } from "./types.ts";

const UNKNOWN = "not stated";

export const BASE_UNITS: Record<ChartUnit, string> = {
  count: "count",
  time: "ns",
  bytes: "bytes",
  gas: "gas",
  money: "USD",
  ratio: "ratio",
  percent: "percent",
};

export function valueText(value: number, unit: ChartUnit, resolution = 0): string {
  if (unit !== "ratio" && unit !== "percent") return formatRounded(value, unit, resolution);
  return formatCount(Number(value.toPrecision(3))) + (unit === "ratio" ? "×" : "%");
}

export const tickText = (value: number, unit: ChartUnit): string =>
  unit === "ratio" || unit === "percent" ? valueText(value, unit) : formatTick(value, unit);

/** Up to here, a count with a unit reads better than a power of two. */
const LARGEST_COUNT = 2 ** 16;

export function sizeWithUnit(size: number, unit?: string): string {
  if (!unit) return formatSize(size).replace(/^\d{5,}$/, () => formatCount(size));
  if (size === 1) return `1 ${unit.replace(/s$/, "")}`;
  return `${size > LARGEST_COUNT ? sizeWithUnit(size) : formatCount(size)} ${unit}`;
}

export function xText({ xUnit, sizeUnit }: Chart, { x }: Datum): string | undefined {
  if (x === undefined) return undefined;
  return xUnit ? valueText(x, xUnit) : sizeWithUnit(x, sizeUnit);
}

export const nameOf = ({ series, label }: Datum): string =>
  label && label !== series ? `${label} (${series})` : series;

/** What stands before a figure that was not measured. */
export const estimateMark = (estimate: Datum["estimate"]): string =>
  estimate === "at_least" ? "≥ " : estimate ? "≈ " : "";

/** A figure with its mark, if it is an estimate or a bound, and with no more digits than its source gave. */
export function figureText(
  { value, estimate, resolution }: Pick<Datum, "value" | "estimate" | "resolution">,
  unit: ChartUnit,
): string {
  if (value === undefined) return "failed";
  if (value === 0 && resolution) return `< ${valueText(resolution, unit, resolution)}`;
  return estimateMark(estimate) + valueText(value, unit, resolution);
}

function outcomeText({ unit }: Chart, datum: Datum): string {
  const figure = figureText(datum, unit);
  if (datum.value === undefined) return `${figure}: ${datum.failure ?? UNKNOWN}`;
  if (datum.estimate === "at_least") return `${figure}, a lower bound`;
  return datum.estimate ? `${figure}, estimated` : figure;
}

export function headline(chart: Chart, datum: Datum): string {
  return `${[nameOf(datum), xText(chart, datum)].filter(Boolean).join(", ")}: ${outcomeText(chart, datum)}`;
}

/** What a reader needs to trace a figure. */
export function details({ unit }: Chart, datum: Datum): Record<string, string> {
  const { low, high, estimate, threads, version, date, source } = datum;
  const range =
    low !== undefined &&
    high !== undefined &&
    `${valueText(low, unit)} to ${valueText(high, unit)}`;
  return {
    Spread: range && estimate !== "at_least" ? range + (estimate ? `, ${estimate}` : "") : UNKNOWN,
    Threads: String(threads ?? UNKNOWN),
    Version: version ?? UNKNOWN,
    Date: date ?? UNKNOWN,
    Source: source,
  };
}

/** What makes a comparison less than fair. */
function caveats({ data }: Chart): string[] {
  const measured = data.filter(({ estimate }) => !estimate);
  const distinct = (read: (datum: Datum) => string | number | undefined) =>
    [...new Set(measured.flatMap((datum) => read(datum) ?? []))].sort(
      (a, b) => Number(a) - Number(b),
    );
  const [threads, years] = [
    distinct((one) => one.threads),
    distinct((one) => one.date?.slice(0, 4)),
  ];
  const isPartlyKnown = threads.length > 0 && measured.some((one) => one.threads === undefined);
  const bounded = new Set(data.filter(({ estimate }) => estimate === "at_least").map(nameOf));
  return [
    bounded.size > 0 && `These are lower bounds: ${[...bounded].join("; ")}.`,
    threads.length > 1 && `These ran on unequal threads: ${threads.join(", ")}.`,
    isPartlyKnown && "Some do not state their threads.",
    distinct((one) => one.runtime).length > 1 && "Some ran in a browser and some natively.",
    years.length > 1 &&
      `These are from different years (${years.join(", ")}), and so of other versions.`,
  ].filter((caveat) => caveat !== false);
}

export const notesOf = (chart: Chart): string[] => [...caveats(chart), ...(chart.notes ?? [])];

export function chartTable(chart: Chart): Table {
  const hasX = chart.data.some(({ x }) => x !== undefined);
  const headings = ["Spread", "Threads", "Version", "Date", "Source", "Note"];
  return {
    caption: chart.title,
    columns: [
      { heading: "Entry" },
      ...(hasX ? [{ heading: chart.xLabel ?? "Size", isNumeric: true }] : []),
      { heading: "Value", isNumeric: true },
      ...headings.map((heading, i) => ({ heading, isNumeric: i < 2 })),
    ],
    rows: chart.data.map((datum) => [
      nameOf(datum),
      ...(hasX ? [xText(chart, datum) ?? ""] : []),
      outcomeText(chart, datum),
      ...Object.values(details(chart, datum)),
      datum.note ?? "",
    ]),
    data: chart.data.map((datum) => {
      const { series, label, x, value, low, high, failure, threads, version, date, source, note } =
        datum;
      const basis = datum.estimate ? `estimate (${datum.estimate})` : "measured";
      const unit = BASE_UNITS[chart.unit];
      return {
        series,
        label,
        x,
        value,
        low,
        high,
        unit,
        basis,
        failure,
        threads,
        version,
        date,
        source,
        note,
      };
    }),
    notes: notesOf(chart),
  };
}
