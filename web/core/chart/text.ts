// A chart in words: for axes, tooltips and its table.
import {
  formatCount,
  formatEstimateBasis,
  formatRounded,
  formatSize,
  formatTick,
} from "../base/format.ts";
import type { Table } from "../base/table.ts";
import { notesOf } from "./notes.ts";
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

export function tickText(value: number, unit: ChartUnit): string {
  if (value === 0) return "0";
  return unit === "ratio" || unit === "percent" ? valueText(value, unit) : formatTick(value, unit);
}

/** Up to here, a count with a unit reads better than a power of two. */
const LARGEST_COUNT = 2 ** 16;

export function sizeWithUnit(size: number, unit?: string): string {
  if (!unit) return formatSize(size).replace(/^\d{5,}$/, () => formatCount(size));
  if (size === 1) return `1 ${unit.replace(/s$/, "")}`;
  return `${size > LARGEST_COUNT ? sizeWithUnit(size) : formatCount(size)} ${unit}`;
}

export function xText({ xUnit, sizeUnit }: Chart, { x }: Pick<Datum, "x">): string | undefined {
  if (x === undefined) return undefined;
  return xUnit ? valueText(x, xUnit) : sizeWithUnit(x, sizeUnit);
}

const QUANTITIES: Record<ChartUnit, string> = {
  count: "Count",
  time: "Time",
  bytes: "Size in bytes",
  gas: "Gas",
  money: "Cost in US dollars",
  ratio: "Ratio",
  percent: "Percent",
};

export const valueTitle = ({ valueLabel, unit }: Chart): string => valueLabel ?? QUANTITIES[unit];

export function xTitle({ xLabel = "Size", sizeUnit = "" }: Chart): string {
  return xLabel.toLowerCase().includes(sizeUnit.toLowerCase())
    ? xLabel
    : `${xLabel} in ${sizeUnit}`;
}

export const nameOf = ({ series, label }: Datum): string =>
  label && label !== series ? `${label} (${series})` : series;

/** What stands before a figure that was not measured. */
const estimateMark = (estimate: Datum["estimate"]): string =>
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

/** What stands at the end of a bar's or a range's row. */
export const rowFigure = ({ kind, unit }: Chart, datum: Datum): string =>
  kind === "ranges" && (datum.failure || datum.value === undefined)
    ? "cannot run"
    : figureText(datum, unit);

export const heatTitle = (chart: Chart): string =>
  `Columns: ${xTitle(chart).toLowerCase()}. A cell's colour is its ratio to the lowest figure of its column:`;

function outcomeText({ unit }: Chart, datum: Datum): string {
  const figure = figureText(datum, unit);
  if (datum.value === undefined) return `${figure}: ${datum.failure ?? UNKNOWN}`;
  if (datum.estimate === "at_least") return `${figure}, a lower bound`;
  return datum.estimate ? `${figure}, estimated` : figure;
}

export function headline(chart: Chart, datum: Datum): string {
  return `${[nameOf(datum), xText(chart, datum)].filter(Boolean).join(", ")}: ${outcomeText(chart, datum)}`;
}

/** What a CSV says of where a figure comes from. */
export const csvBasis = ({ estimate }: Datum): string =>
  estimate ? `estimate (${formatEstimateBasis(estimate)})` : "measured";

function spreadText({ low, high, estimate, resolution }: Datum, unit: ChartUnit): string {
  const written = (value: number) => valueText(value, unit, resolution);
  if (low === undefined || high === undefined || estimate === "at_least")
    return resolution ? `rounded to ${written(resolution)}` : UNKNOWN;
  if (low === high && !resolution) return "exact";
  return `${written(low)} to ${written(high)}${estimate ? `, ${formatEstimateBasis(estimate)}` : ""}`;
}

/** What a reader needs to trace a figure. */
export function details({ unit }: Pick<Chart, "unit">, datum: Datum): Record<string, string> {
  const { threads, version, date, source } = datum;
  return {
    Spread: spreadText(datum, unit),
    Threads: String(threads ?? UNKNOWN),
    Version: version ?? UNKNOWN,
    Date: date ?? UNKNOWN,
    Source: source,
  };
}

/** The CSV's heading for `x`, such as `size_in_bytes` or `proving_time_ns`. */
function xField(chart: Chart): string {
  const name = xTitle(chart).toLowerCase().replace(/\s+/g, "_");
  return chart.xUnit ? `${name}_${BASE_UNITS[chart.xUnit]}` : name;
}

function dataRow(chart: Chart, datum: Datum): Table["data"][0] {
  const { series, label, about, x, value, low, high, resolution, failure } = datum;
  const { threads, version, date, source, note } = datum;
  const basis = csvBasis(datum);
  const figures = { value, low, high, resolution, unit: BASE_UNITS[chart.unit], basis, failure };
  const rest = { ...figures, threads, version, date, source, note };
  // A formula's variable can have any name, such as `value`, and must not replace that column.
  const field = xField(chart);
  const isTaken = field in { series, label, ...about, ...rest };
  return {
    series,
    label,
    ...about,
    ...(x !== undefined && { [isTaken ? `x_${field}` : field]: x }),
    ...rest,
  };
}

const NUMERIC = ["Spread", "Threads"];

/** The chart's figures. A column that would be empty is left out. */
export function chartTable(chart: Chart): Table {
  const cells = chart.data.map((datum) => [
    ["Entry", nameOf(datum)],
    [xTitle(chart), xText(chart, datum)],
    [valueTitle(chart), outcomeText(chart, datum)],
    ...Object.entries(details(chart, datum)),
    ["Note", datum.note],
  ]);
  const isFilled = (_: unknown, i: number) =>
    cells.some((row) => (row[i]?.[1] ?? UNKNOWN) !== UNKNOWN);
  const filled = (cells[0] ?? []).map(isFilled);
  return {
    caption: chart.title,
    columns: (cells[0] ?? [])
      .map(([heading = ""], i) => ({
        heading,
        isName: i === 1,
        isNumeric: i === 1 || i === 2 || NUMERIC.includes(heading),
      }))
      .filter((_, i) => filled[i]),
    rows: cells.map((row) => row.filter((_, i) => filled[i]).map(([, text = ""]) => text)),
    data: chart.data.map((datum) => dataRow(chart, datum)),
    sources: chart.data.map(({ source }) => source),
    notes: notesOf(chart),
  };
}
