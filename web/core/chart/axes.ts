// The range, ticks and title of each axis, for the picture and for the pgfplots figure.
import { extent, max, range, ticks } from "d3-array";
import { drawable } from "./series.ts";
import { sizeWithUnit, tickText, valueTitle, xTitle } from "./text.ts";
import type { Chart } from "./types.ts";

type Span = [low: number, high: number];

export interface Axis {
  type: "log" | "linear";
  domain: Span;
  ticks: number[];
  tickFormat(tick: number): string;
  label: string;
}

const LOGARITHMIC = " (logarithmic scale)";

/** Powers of ten, with 2 and 5 between them where the range is short. */
export function logTicks([low, high]: Span, most: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const decades = Math.log10(high / low);
  const within = (multiples: number[], step = 1) =>
    range(first, last + 1, step)
      .flatMap((k) => multiples.map((m) => Number(`${m}e${k}`)))
      .filter((tick) => low <= tick && tick <= high);
  const multiples = decades <= Math.min(2, most / 3) ? [1, 2, 5] : [1];
  const found = within(multiples, Math.ceil(decades / most));
  if (found.length > 1) return found;
  // One tick shows no scale, so a narrow chart gets the two that are furthest apart.
  const all =
    [[1], [1, 2, 5], [1, 2, 3, 5]].map((some) => within(some)).find(({ length }) => length > 1) ??
    [];
  return all.filter((_, at) => at === 0 || at === all.length - 1);
}

/** A logarithmic axis has no place for zero. */
function padded(values: (number | undefined)[], factor: number): Span {
  const [low = 1, high = 10] = extent(values, (value = 0) => (value > 0 ? value : undefined));
  return low < high ? [low / factor, high * factor] : [low / 2, high * 2];
}

/** `most` is the number of ticks that there is room for. */
export function valueAxis(chart: Chart, most: number): Axis {
  const { kind, unit, data, limit } = chart;
  const values = [limit?.value, ...data.flatMap(({ value, low, high }) => [value, low, high])];
  const [label, tickFormat] = [valueTitle(chart), (tick: number) => tickText(tick, unit)];
  if (kind === "share" || kind === "bars") {
    const domain: Span = [0, kind === "share" ? 100 : max(values, (value) => value) || 1];
    return { type: "linear", domain, ticks: ticks(...domain, most / 1.4), tickFormat, label };
  }
  const domain = padded(values, 1.5);
  // The crosses of failed runs lie along the top, clear of the figures.
  if (data.some(({ value }) => value === undefined)) domain[1] *= (domain[1] / domain[0]) ** 0.05;
  return {
    type: "log",
    domain,
    ticks: logTicks(domain, most),
    tickFormat,
    label: label + LOGARITHMIC,
  };
}

/** Sizes are marked in powers of two, whose labels are half as wide as others. */
export function xAxis(chart: Chart, most: number): Axis {
  const { xUnit, at } = chart;
  const domain = padded([at, ...drawable(chart).map(({ x }) => x)], xUnit ? 1.5 : 1);
  const axis = { type: "log", domain, label: xTitle(chart) + LOGARITHMIC } as const;
  if (xUnit) {
    // A few counts, such as of cores, are each marked.
    const counts = [...new Set(drawable(chart).map(({ x = 1 }) => x))];
    const isFew =
      xUnit === "count" &&
      counts.length <= 8 &&
      counts.every((x) => Math.log2(x) % 1 === 0 && x < 1000);
    return {
      ...axis,
      ticks: isFew ? counts : logTicks(domain, most),
      tickFormat: (tick) => tickText(tick, xUnit),
    };
  }
  const [first, last] = [Math.ceil(Math.log2(domain[0])), Math.floor(Math.log2(domain[1]))];
  if (last <= first) return { ...axis, ticks: domain, tickFormat: (tick) => sizeWithUnit(tick) };
  const powers = range(first, last + 1, Math.ceil((last - first + 1) / (2 * most)));
  return {
    ...axis,
    ticks: powers.map((power) => 2 ** power),
    tickFormat: (tick) => `2^${Math.log2(tick)}`,
  };
}
