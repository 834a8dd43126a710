// The sentences that say who wins a comparison.

import { least } from "d3-array";
import { formatCount, plural } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import { figureText, sizeWithUnit } from "../chart/text.ts";
import type { Chart, ChartUnit, Datum } from "../chart/types.ts";
import { figuresAt, linesIn, sizesIn, usefulSize } from "./sizes.ts";
import { beats, byValue, isExact, leadersOf } from "./winners.ts";

const MOST_NAMED = 3;
/** A ratio of figures that were rounded by more than this share would mislead. */
const COARSE = 0.05;

/** To two digits, since few ratios of timings are good to three. */
export const ratioText = (ratio: number): string => formatCount(Number(ratio.toPrecision(2)));

export const isCoarse = ({ value = 0, resolution = 0 }: Datum): boolean =>
  resolution > COARSE * value;

const nameOf = ({ label, series }: Datum) => label ?? series;

/** `isAdjacent` says that no other figure lies between the leaders'. */
function tie(
  leaders: Datum[],
  named: (figure: Datum) => string,
  lowest: string,
  isAdjacent: boolean,
): string {
  const some = (figures: Datum[], most: number) => {
    const shown = figures.length > most ? figures.slice(0, most - 1) : figures;
    const rest = figures.length - shown.length;
    return listed([...shown.map(named), ...(rest > 0 ? [plural(rest, "other")] : [])]);
  };
  const [best, ...rivals] = leaders as [Datum, ...Datum[]];
  if (leaders.every(isExact)) return `${some(leaders, MOST_NAMED)} tie for ${lowest}`;
  if (best.estimate === "at_least")
    return `no winner can be named, since the figure of ${named(best)} is only a lower bound`;
  if (!isAdjacent)
    return `${named(best)} has the lowest figure, but ${some(rivals, MOST_NAMED - 1)} may be as low`;
  const why = leaders.some(isCoarse) ? " in figures as rounded as these" : "";
  return `${some(leaders, MOST_NAMED)} are ${lowest}, and too close to tell apart${why}`;
}

/**
 * Who has the lowest of some figures, as a clause that follows "At 2^20 points,". Without a `unit`
 * the figures are scores, which are compared but not quoted.
 */
export function winnerClause(figures: Datum[], lowest: string, unit?: ChartUnit): string {
  const quoted = (figure: Datum) => (unit ? ` (${figureText(figure, unit)})` : "");
  const named = (figure: Datum) => nameOf(figure) + quoted(figure);
  const leaders = leadersOf(figures);
  const [best] = leaders;
  if (!best) return "there is no figure";
  const asLow = figures.filter((figure) => byValue(figure, leaders.at(-1) as Datum) <= 0);
  if (leaders.length > 1) return tie(leaders, named, lowest, asLow.length === leaders.length);
  const next = least(
    figures.filter((figure) => figure !== best),
    byValue,
  );
  if (!next) return `only ${nameOf(best)} has a figure${quoted(best)}`;
  const hasRatio = lowest === "fastest" && ![best, next].some(isCoarse);
  const about =
    next.estimate === "at_least" ? "at least " : best.estimate || next.estimate ? "about " : "";
  const lead = hasRatio
    ? `${about}${ratioText((next.value ?? 0) / (best.value ?? 1))} times as fast as ${nameOf(next)}`
    : `ahead of ${named(next)}`;
  return `${nameOf(best)} is ${lowest}${quoted(best)}, ${lead}`;
}

/** Where lines cross: the nearest size, and a larger one first, at which another beats the winner. */
export function crossing({ data, at, sizeUnit }: Chart): string | undefined {
  if (at === undefined) return undefined;
  const [lines, sizes] = [linesIn(data), sizesIn(data)];
  const [winner, rival] = leadersOf(figuresAt(lines, at));
  if (!winner || rival) return undefined;
  const leader = winner.series;
  for (const size of [...sizes.filter((x) => x > at), ...sizes.filter((x) => x < at).reverse()]) {
    const figures = figuresAt(lines, size);
    const [best, own] = [least(figures, byValue), figures.find(({ series }) => series === leader)];
    if (best && own && beats(best, own))
      return `At ${sizeWithUnit(size, sizeUnit)}, ${best.series} beats ${leader}.`;
  }
  return undefined;
}

const measuredIn = ({ data }: Chart) => data.filter(({ estimate }) => !estimate);

/** The size that a chart's verdict speaks of. Bars have none. */
export const comparedSize = (chart: Chart): number | undefined =>
  chart.at ?? usefulSize(linesIn(measuredIn(chart)));

/** Who is lowest in a chart's measurements. */
export function verdict(chart: Chart, lowest = "fastest"): string | undefined {
  const [data, at] = [measuredIn(chart), comparedSize(chart)];
  const figures =
    at === undefined
      ? data.filter(({ value }) => value !== undefined)
      : figuresAt(linesIn(data), at);
  if (figures.length === 0) return undefined;
  const opening = at === undefined ? "Here" : `At ${sizeWithUnit(at, chart.sizeUnit)}`;
  const sentence = `${opening}, ${winnerClause(figures, lowest, chart.unit)}.`;
  return [sentence, crossing({ ...chart, data, at })].filter(Boolean).join(" ");
}
