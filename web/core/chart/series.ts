// How each datum is drawn. The picture, the pgfplots figure and the key all follow these rules.
import { group, min, range, rollup, sort } from "d3-array";
import type { Chart, Datum } from "./types.ts";

export const drawable = ({ kind, data }: Chart): Datum[] =>
  data.filter(({ value = 1 }) => value > 0 || kind === "share");

/** Whether a datum is part of a line. */
export function joinedIn(chart: Chart): (datum: Datum) => boolean {
  const finished = drawable(chart).filter(({ value }) => value !== undefined);
  const counts = rollup(
    finished,
    (own) => own.length,
    ({ series }) => series,
  );
  const hasLines = chart.kind === "lines" || chart.kind === "share";
  return ({ series, value }) => hasLines && value !== undefined && (counts.get(series) ?? 0) > 1;
}

/** The edges of a line's band. It closes at each measurement, whose spread is a whisker. */
export const bandOf = ({
  estimate,
  value = 0,
  low = value,
  high = value,
}: Datum): [number, number] => (estimate ? [low, high] : [value, value]);

/** Beside measurements every estimate is dashed. Among estimates, only the least certain are. */
export function dashedIn({ data }: Chart): (datum: Datum) => boolean {
  const hasMeasurements = data.some(({ estimate }) => !estimate);
  return ({ estimate }) => estimate === "extrapolated" || (hasMeasurements && !!estimate);
}

const SYMBOLS_ON_AN_ESTIMATE = 4;

/**
 * A line has a symbol at each measurement, and a staircase only at its highlighted steps. Where every line is an
 * estimate, each has a few symbols at sizes of its own, so that lines that coincide can all be seen.
 */
export function symbolsIn(chart: Chart): (datum: Datum) => boolean {
  const isJoined = joinedIn(chart);
  const lines = chart.data.every(({ estimate }) => estimate)
    ? [...group(chart.data, (one) => one.series).values()]
    : [];
  const staggered = new Set(
    lines.flatMap((own, place) =>
      range((place + 0.5) / lines.length, SYMBOLS_ON_AN_ESTIMATE).map(
        (step) => own[Math.floor((step * own.length) / SYMBOLS_ON_AN_ESTIMATE)],
      ),
    ),
  );
  return (datum) => {
    if (!isJoined(datum)) return datum.value !== undefined;
    if (chart.kind === "share") return !!datum.isHighlighted;
    return !datum.estimate || (lines.length > 1 && staggered.has(datum));
  };
}

/** A heat map's figure over the lowest of several at its size. One that was rounded to zero counts as one step. */
export function ratiosIn({ data }: Chart): (datum: Datum) => number | undefined {
  const figure = ({ value, resolution }: Datum) => (value === 0 ? resolution : value);
  const lowest = rollup(
    data,
    (own) => (own.length > 1 ? min(own, figure) : undefined),
    ({ x }) => x,
  );
  return (datum) => (figure(datum) ?? 0) / (lowest.get(datum.x) ?? Number.NaN) || undefined;
}

/** A heat map's sizes, in even blocks of at most `most`. */
export function sizeBlocks({ data }: Chart, most: number): number[][] {
  const sizes = sort(new Set(data.map(({ x = 1 }) => x)));
  const length = Math.ceil(sizes.length / Math.ceil(sizes.length / Math.max(Math.floor(most), 1)));
  return range(0, sizes.length, length).map((first) => sizes.slice(first, first + length));
}

const FADED = 0.2;

export const opacityOf = ({ picked }: Chart, { series }: Pick<Datum, "series">): number =>
  picked === undefined || picked === series ? 1 : FADED;

/** The chart without its hidden series. A guide that passes through one of them goes too. */
export function without(chart: Chart, hidden: string[]): Chart {
  const isHidden = ({ series }: Datum) => hidden.includes(series);
  const isStale = chart.guide?.some(({ x, value }) =>
    chart.data.some((one) => one.x === x && one.value === value && isHidden(one)),
  );
  const data = chart.data.filter((one) => !isHidden(one));
  const picked = data.find(({ series }) => series === chart.picked)?.series;
  return { ...chart, data, picked, guide: isStale ? undefined : chart.guide };
}
