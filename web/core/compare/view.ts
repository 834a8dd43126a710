// What a tab of Compare shows: a headline, a table and a chart, which all come from one ranking.
import { formatCount } from "../base/format.ts";
import type { Chart } from "../chart/types.ts";
import { sizesIn } from "../views/sizes.ts";
import { capitalised, crossing, winnerClause } from "../views/verdict.ts";
import {
  type Cell,
  type Choices,
  type Contest,
  type Entrant,
  labelWithSize,
  namesIn,
} from "./contest.ts";
import { type Ranking, rank, rankedFigures } from "./ranking.ts";

/** More would hide each other. */
const MOST_LINES = 8;
const MOST_BARS = 20;

/** A chart, and the sentence that says what it shows. */
export interface Shown {
  chart: Chart;
  answer?: string;
}

/** Its own chart is of the ranked measure. */
export interface View extends Shown {
  ranking: Ranking;
  headline: string;
  /** What else a reader should know before acting on the headline. */
  remarks: string[];
  /** The charts that follow. */
  others?: Shown[];
}

/** A tab makes its choices at once, so that their controls can be shown, and finds its view later. */
export type Tab = (choices: Choices) => () => Promise<View>;

/** The best entrants, with the visitor's own and the one that was picked. */
export function charted({ rows }: Ranking, picked?: string, most = MOST_LINES): Entrant[] {
  return rows.flatMap(({ entrant, isOut }, i) =>
    !isOut && (i < most || entrant.isOwn || entrant.name === picked) ? [entrant] : [],
  );
}

async function chartOf(ranking: Ranking, picked?: string): Promise<Chart> {
  const { contest, measure, rows } = ranking;
  const { at, unit, sizeUnit } = measure;
  const lines = at ? charted(ranking, picked).map((one) => contest.lineOf(one, measure)) : [];
  const points = (await Promise.all(lines)).flat();
  const isAgainstSize = sizesIn(points).length > 1;
  const data = isAgainstSize
    ? points
    : charted(ranking, picked, MOST_BARS).flatMap(({ cells }) => cells.get(measure.id) ?? []);
  const drawn = new Set(data.map(({ series }) => series));
  const hidden = rows.filter(({ entrant, place }) => place && !drawn.has(entrant.name)).length;
  return {
    kind: isAgainstSize ? "lines" : "bars",
    title: `${isAgainstSize ? measure.label : labelWithSize(measure)}: ${contest.context}`,
    unit,
    sizeUnit,
    ...(isAgainstSize && { at, xLabel: sizeUnit && capitalised(sizeUnit) }),
    data,
    picked: picked && drawn.has(picked) ? picked : undefined,
    notes: [
      measure.method ?? [],
      hidden > 0 ? `The chart leaves out ${hidden} that rank lower.` : [],
    ].flat(),
  };
}

/** The caveats of the two lowest figures, unless they share one. */
function caveatsOf(figures: Cell[]): string[] {
  const [best, next] = figures;
  if (next && best?.caveat === next.caveat) return [];
  return figures
    .slice(0, 2)
    .flatMap(({ series, caveat }) => (caveat ? [`${series}: ${caveat}`] : []));
}

/** `by` is the id of the measure to rank by, and `ifNone` the headline if no entrant has a figure for it. */
export async function viewOf(
  contest: Contest,
  by: string,
  choices: Choices,
  ifNone = "nothing here has a figure. Choose another column or size.",
): Promise<View> {
  const ranking = rank(contest, by, namesIn(choices.text("without")));
  const { opening, lowest, unit } = ranking.measure;
  const [figures, chart] = [rankedFigures(ranking), await chartOf(ranking, choices.text("pick"))];
  const clause = winnerClause(figures, lowest, unit === "ratio" ? undefined : unit);
  const headline = `${opening}, ${figures.length > 0 ? `${clause}.` : ifNone}`;
  const unranked = ranking.rows.filter(({ place, isOut }) => !place && !isOut).length;
  const gap = `${formatCount(unranked)} of ${formatCount(ranking.rows.length)} ${unranked === 1 ? "has no such figure, and is" : "have no such figure, and are"} not ranked.`;
  const remarks = [
    crossing(chart) ?? [],
    caveatsOf(figures),
    unranked > 0 && figures.length > 0 ? gap : [],
  ].flat();
  return { ranking, headline, remarks, chart, answer: headline };
}
