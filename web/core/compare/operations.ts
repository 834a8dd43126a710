// The Arithmetic tab's columns of operations: measurements, and estimates for sizes that are near them.
import { extent, group, max, median, min, range } from "d3-array";
import type { DatasetSeries, Growth } from "../base/types.ts";
import { growthOf, isSized, OPERATIONS, operationIn } from "../catalog/catalog.ts";
import { sizeWithUnit } from "../chart/text.ts";
import type { Datum } from "../chart/types.ts";
import { type Estimator, isRefused } from "../formula/estimator.ts";
import { operationLabel, pointOf } from "../views/arithmetic.ts";
import type { Contender } from "./arithmetic-rows.ts";
import { type Cell, inProse, type Measure } from "./contest.ts";

/** What provers and verifiers spend their time on, the weightiest first. */
export const KEY_OPERATIONS = ["msm_G1", "fft", "pairing", "msm_G2", "mul_G1", "mul_ff"];
/** A size is estimated only within this factor of the sizes that were measured. */
const REACH = 16;
const SIZE_UNITS: Partial<Record<Growth, string>> = { msm: "points" };

/** An operation's formula, for a size that is called `n`. */
export function callOf(series: string): string {
  const [operation, ...named] = series.split("/");
  return isSized(series) ? `${operation}(${["n", ...named].join(", ")})` : series;
}

function sizeUnitOf(series: string): string {
  if (series.endsWith("_bytes")) return "bytes";
  return series === "msm_Gt" ? "pairs" : (SIZE_UNITS[growthOf(series) ?? "plain"] ?? "values");
}

const ends = (all: DatasetSeries[]) => all.map(({ sizes }) => sizes.at(-1) as number);

/** A column shows the chosen size, or else the nearest one that most of its series can have a figure for. */
function sizeFor(all: DatasetSeries[], size: number): number {
  const reached = 2 ** Math.floor(Math.log2(REACH * (median(ends(all)) as number)));
  const smallest = min(all, ({ sizes }) => sizes[0]) as number;
  return Math.max(Math.min(size, max(ends(all)) as number, reached), smallest);
}

/** A column for each operation that any of them has, the key ones first. */
export function operationMeasures(contenders: Contender[], size: number): Measure[] {
  const measured = group(
    contenders.flatMap(({ series }) => series),
    ({ operation }) => operation,
  );
  const order = [...KEY_OPERATIONS, ...OPERATIONS.map(({ id }) => id)];
  return [...measured]
    .sort(([a], [b]) => order.indexOf(operationIn(a)) - order.indexOf(operationIn(b)))
    .map(([id, all]): Measure => {
      const label = operationLabel(id);
      const subject = `For ${inProse({ label })}`;
      const measure = { id, label, unit: "time", lowest: "fastest", opening: subject } as const;
      if (!isSized(id)) return measure;
      const [at, sizeUnit] = [sizeFor(all, size), sizeUnitOf(operationIn(id))];
      return { ...measure, at, sizeUnit, opening: `${subject} at ${sizeWithUnit(at, sizeUnit)}` };
    });
}

/** The sizes to choose from, and the one to open on. The visitor's own need not be powers of two. */
export function sizesOf(contenders: Contender[]): { sizes: number[]; usual: number } {
  const sized = contenders.flatMap(({ series }) => series.filter((one) => isSized(one.operation)));
  const offered = sized.flatMap(({ sizes, kind }) =>
    sizes.filter((size) => kind === "imported" || (size > 1 && Number.isInteger(Math.log2(size)))),
  );
  const sizes = [...new Set(offered)].sort((a, b) => a - b);
  const key = sized.filter(({ operation }) => KEY_OPERATIONS.includes(operation));
  const reached = Math.min(median(ends(key)) ?? Infinity, 2 ** 20);
  return { sizes, usual: sizes.findLast((size) => size <= reached) ?? sizes[0] ?? 1 };
}

const isInReach = ({ sizes }: DatasetSeries, size: number) =>
  size >= (sizes[0] as number) / REACH && size <= (sizes.at(-1) as number) * REACH;

export const seriesOf = ({ series }: Contender, operation: string): DatasetSeries | undefined =>
  series.find((one) => one.operation === operation);

const measuredPoint = (one: Contender, series: DatasetSeries, place: number): Cell =>
  Object.assign(pointOf(one, series, place), { caveat: series.note });

export const measuredLine = (one: Contender, series: DatasetSeries): Cell[] =>
  series.sizes.map((_, place) => measuredPoint(one, series, place));

/** The estimator's figures for those of the sizes that are within its reach. `like` is a point of the series. */
async function estimates(
  estimator: Estimator,
  { curve, library, machine }: Contender,
  series: DatasetSeries,
  like: Cell,
  wanted: number[],
): Promise<Cell[]> {
  const sizes = wanted.filter((size) => isInReach(series, size));
  if (sizes.length === 0) return [];
  const query = {
    curve,
    library,
    machine,
    threads: series.threads,
    formula: callOf(series.operation),
  };
  const swept = await estimator.sweep(query, "n", sizes);
  return (isRefused(swept) ? [] : swept.amounts).flatMap((amount, i) => {
    if (!amount) return [];
    const { value, low, high, basis } = amount;
    return [{ ...like, x: sizes[i], value, low, high, estimate: basis }];
  });
}

/** A contender's figure for a column, or why it has none although it has the operation. */
export async function operationCell(
  estimator: Estimator,
  contender: Contender,
  series: DatasetSeries,
  { at, sizeUnit }: Measure,
): Promise<Cell | string> {
  const { sizes } = series;
  const cell = measuredPoint(contender, series, Math.max(sizes.indexOf(at ?? 1), 0));
  if (at === undefined || cell.x === at) return cell;
  const [estimate] = await estimates(estimator, contender, series, cell, [at]);
  const [from, to] = extent(sizes) as [number, number];
  return estimate ?? `measured only from ${sizeWithUnit(from)} to ${sizeWithUnit(to, sizeUnit)}`;
}

/** Its measurements, carried on to the size of the column where they do not have it. */
export async function operationLine(
  estimator: Estimator,
  contender: Contender,
  { id, at = 1 }: Measure,
): Promise<Datum[]> {
  const series = seriesOf(contender, id);
  if (!series) return [];
  const measured = measuredLine(contender, series);
  const [from, to] = extent(series.sizes) as [number, number];
  const powers = range(0, 41).map((power) => 2 ** power);
  const beyond = powers.filter((size) => (to < size && size < at) || (at < size && size < from));
  const wanted = series.sizes.includes(at) || !isInReach(series, at) ? [] : [...beyond, at];
  const estimated = await estimates(estimator, contender, series, measured[0] as Cell, wanted);
  return [...measured, ...estimated].sort((a, b) => (a.x ?? 0) - (b.x ?? 0));
}
