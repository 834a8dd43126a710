// One score for several measures: the geometric mean of an entrant's figures, over the best such mean.
import { mean, min, sort } from "d3-array";
import { plural } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import { joinSources } from "../base/sources.ts";
import { sizeWithUnit } from "../chart/text.ts";
import {
  type Cell,
  type Contest,
  inProse,
  labelWithSize,
  type Measure,
  withFigure,
} from "./contest.ts";
import { figureOf } from "./ranking.ts";

export const OVERALL = "overall";

const MOST_NAMED = 4;

export const geometricMean = (values: number[]): number => Math.exp(mean(values, Math.log) ?? 0);

/** Its range runs from all the figures' low ends to all their high ends. */
function meanOf(figures: Cell[]): Cell {
  const of = (end: "value" | "low" | "high") =>
    geometricMean(figures.map((figure) => figure[end] ?? (figure.value as number)));
  const [{ series, colour, marker, version, date, runtime, about }] = figures as [Cell];
  const source = joinSources(figures.flatMap((figure) => figure.source ?? []));
  const estimates = figures.flatMap(({ estimate }) => estimate ?? []);
  return {
    ...{ series, colour, marker, version, date, source, runtime },
    about: { ...about, operation: "Overall" },
    caveat:
      [
        ...new Set(
          figures.flatMap(({ about, caveat }) => (caveat ? `${about?.operation}: ${caveat}` : [])),
        ),
      ].join(" ") || undefined,
    value: of("value"),
    ...(figures.some(({ low }) => low) && { low: of("low"), high: of("high") }),
    estimate: estimates.includes("at_least") ? "at_least" : estimates[0],
  };
}

/** Adds it as the first measure. An entrant that lacks a counted figure gets no score, and says what it lacks. */
export function withOverall(contest: Contest, ticked: string[], without: string[]): Contest {
  const measures = contest.measures.map((one) => ({ ...one, isCounted: ticked.includes(one.id) }));
  const counted = measures.filter(({ isCounted }) => isCounted);
  const scored = contest.entrants.map((entrant) => {
    const lacking = counted.filter((measure) => !figureOf(entrant, measure));
    const figures = counted.flatMap((measure) => figureOf(entrant, measure) ?? []);
    const score = figures.length > 0 && lacking.length === 0 ? meanOf(figures) : undefined;
    return { entrant, lacking, score };
  });
  const best = min(scored, ({ entrant, score }) =>
    without.includes(entrant.name) ? undefined : score?.value,
  );
  const relative = (score: Cell): Cell => {
    const over = (time?: number) => time && time / (best ?? (score.value as number));
    return { ...score, value: over(score.value), low: over(score.low), high: over(score.high) };
  };
  const entrants = sort(scored, ({ lacking }) => lacking.length).map(
    ({ entrant, lacking, score }) => {
      const gap =
        lacking.length > 0 ? `lacks ${listed(lacking.map(inProse))}` : "nothing is ticked";
      return withFigure(entrant, OVERALL, score ? relative(score) : gap);
    },
  );
  const isMany = counted.length > MOST_NAMED || counted.length === 0;
  const what = isMany ? plural(counted.length, "operation") : listed(counted.map(inProse));
  const sizes = new Set(counted.flatMap(({ at }) => at ?? []));
  const overall: Measure = {
    id: OVERALL,
    label: "Overall",
    unit: "ratio",
    lowest: "fastest",
    opening: `Over ${what}${sizes.size === 1 ? ` at size ${sizeWithUnit([...sizes][0] as number)}` : ""}`,
    method: `The overall score is the geometric mean of the times for ${listed(counted.map(labelWithSize)) || "the ticked operations"}, over the best such mean.`,
  };
  return { ...contest, measures: [overall, ...measures], entrants };
}
