// What a tab of Compare shows: a headline, a table and a chart, which all come from one ranking.
import { formatCount } from "../base/format.ts";
import type { Chart } from "../chart/types.ts";
import { sizesIn } from "../views/sizes.ts";
import { capitalised, crossing, winnerClause } from "../views/verdict.ts";
import { cellNotes } from "./caveats.ts";
import {
  type Cell,
  type Choices,
  type Contest,
  type Entrant,
  labelWithSize,
  type Measure,
  namesIn,
} from "./contest.ts";
import { type Ranking, rank, rankedFigures } from "./ranking.ts";

/** A chart has every line if there are this few. More would hide each other, so it then has only the best. */
const FEW_LINES = 12;
const BEST_LINES = 8;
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
export function charted({ rows }: Ranking, picked?: string, limit?: number): Entrant[] {
  const most = limit ?? (rows.length > FEW_LINES ? BEST_LINES : FEW_LINES);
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
      cellNotes(
        contest.entrants.filter(({ name }) => drawn.has(name)),
        [measure],
      ),
      hidden > 0 ? `The chart leaves out ${hidden} that rank lower.` : [],
    ].flat(),
  };
}

/** The caveats of the two lowest figures, unless every figure has the same. */
function caveatsOf(ranking: Ranking, figures: Cell[]): string[] {
  if (figures.length > 1 && figures.every(({ caveat }) => caveat === figures[0]?.caveat)) return [];
  const named = ranking.rows.slice(0, Math.min(figures.length, 2)).map(({ entrant }) => entrant);
  return cellNotes(named, [ranking.measure]);
}

/** A score's figures are ratios already, and are not quoted. */
export const clauseOn = (figures: Cell[], { lowest, unit }: Measure): string =>
  winnerClause(figures, lowest, unit === "ratio" ? undefined : unit);

/** `by` is the id of the measure to rank by, and `ifNone` the headline if no entrant has a figure for it. */
export async function viewOf(
  contest: Contest,
  by: string,
  choices: Choices,
  ifNone = "nothing here has a figure. Choose another column or size.",
): Promise<View> {
  const ranking = rank(contest, by, namesIn(choices.text("without")));
  const [figures, chart] = [rankedFigures(ranking), await chartOf(ranking, choices.text("pick"))];
  const headline = `${ranking.measure.opening}, ${figures.length > 0 ? `${clauseOn(figures, ranking.measure)}.` : ifNone}`;
  const unranked = ranking.rows.filter(({ place, isOut }) => !place && !isOut).length;
  const gap = `${formatCount(unranked)} of ${formatCount(ranking.rows.length)} ${unranked === 1 ? "has no such figure, and is" : "have no such figure, and are"} not ranked.`;
  const remarks = [
    crossing(chart) ?? [],
    caveatsOf(ranking, figures),
    unranked > 0 && figures.length > 0 ? gap : [],
  ].flat();
  return { ranking, headline, remarks, chart, answer: headline };
}
