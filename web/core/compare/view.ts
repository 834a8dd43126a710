// What a tab of Compare shows: a headline, a table and a chart, which all come from one ranking.
import { formatCount, plural } from "../base/format.ts";
import { capitalised, listed } from "../base/prose.ts";
import { programOf } from "../chart/notes.ts";
import type { Chart } from "../chart/types.ts";
import { sizesIn } from "../views/sizes.ts";
import { crossing, winnerClause } from "../views/verdict.ts";
import { leadersOf } from "../views/winners.ts";
import { cellNotes, leftOutRemark } from "./caveats.ts";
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
/** In multiples of the best. */
const LONGEST_BAR = 20;
/** Runs whose spread is known often reach 20% to each side, which would swallow a lead of less than this. */
const NARROW_LEAD = 1.5;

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

/** Bars are on a linear axis, where one that is far longer than the best would make slivers of the rest. */
function barCount(figures: Cell[]): number {
  const near = figures.filter(({ value = 0 }) => value <= LONGEST_BAR * (figures[0]?.value ?? 0));
  return near.length === figures.length
    ? MOST_BARS
    : Math.min(Math.max(near.length, BEST_LINES), MOST_BARS);
}

async function chartOf(ranking: Ranking, figures: Cell[], picked?: string): Promise<Chart> {
  const { contest, measure } = ranking;
  const { at, unit, sizeUnit } = measure;
  const lines = at ? charted(ranking, picked).map((one) => contest.lineOf(one, measure)) : [];
  const points = (await Promise.all(lines)).flat();
  const isAgainstSize = sizesIn(points).length > 1;
  const data = isAgainstSize
    ? points
    : charted(ranking, picked, barCount(figures)).flatMap(
        ({ cells }) => cells.get(measure.id) ?? [],
      );
  const drawn = new Set(data.map(({ series }) => series));
  const hidden = figures.filter(({ series }) => !drawn.has(series)).length;
  const entrants = contest.entrants.filter(({ name }) => drawn.has(name));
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
      cellNotes(entrants, [measure]),
      hidden > 0 ? `The chart leaves out ${plural(hidden, "lower-ranked row")}.` : [],
    ].flat(),
  };
}

/** The caveats of the two lowest figures, unless every figure has the same. A score's are left to the notes. */
function caveatsOf(ranking: Ranking, figures: Cell[]): string[] {
  if (ranking.measure.unit === "ratio") return [];
  if (figures.length > 1 && figures.every(({ caveat }) => caveat === figures[0]?.caveat)) return [];
  const named = ranking.rows.slice(0, Math.min(figures.length, 2)).map(({ entrant }) => entrant);
  return cellNotes(named, [ranking.measure]);
}

/** Where one program is compared on several machines, a newer version can pass for a faster machine. */
function versionRemark(figures: Cell[]): string[] {
  const programs = new Set(figures.map(programOf));
  const versions = [...new Set(figures.flatMap(({ version }) => version ?? []))].sort();
  return programs.size === 1 && versions.length > 1
    ? [`They ran different versions: ${listed(versions)}.`]
    : [];
}

/** A narrow lead in time may be noise where a source does not say how its samples spread. */
function spreadRemark({ measure }: Ranking, figures: Cell[]): string[] {
  const [best, next] = figures;
  if (measure.unit === "bytes" || !best?.value || !next?.value || leadersOf(figures).length > 1)
    return [];
  const unknown = [best, next].flatMap(({ series, low }) => (low === undefined ? series : []));
  return unknown.length > 0 && next.value < NARROW_LEAD * best.value
    ? [`No spread is known for ${listed(unknown)}, so this lead may be noise.`]
    : [];
}

function unrankedRemark({ rows }: Ranking, figures: Cell[]): string[] {
  const count = rows.filter(({ place, isOut }) => !place && !isOut).length;
  const lack = count === 1 ? "has no figure to rank it by" : "have no figure to rank them by";
  return count > 0 && figures.length > 0
    ? [`Of the ${formatCount(rows.length)} rows, ${formatCount(count)} ${lack}.`]
    : [];
}

/** A score's figures are ratios already, and are not quoted. */
export const clauseOn = (figures: Cell[], { lowest, unit }: Measure): string =>
  winnerClause(figures, lowest, unit === "ratio" ? undefined : unit);

interface Wording {
  /** How the headline ends if no entrant has a figure to be ranked by. */
  ifNone?: string;
  /** What a reader must know before acting on the headline. The chart carries it too. */
  warningsOn?(ranking: Ranking): string[];
}

/** `by` is the id of the measure to rank by. */
export async function viewOf(
  contest: Contest,
  by: string,
  choices: Choices,
  { ifNone = "nothing here has a figure. Choose another column or size.", warningsOn }: Wording,
): Promise<View> {
  const ranking = rank(contest, by, namesIn(choices.text("without")));
  const figures = rankedFigures(ranking);
  const chart = await chartOf(ranking, figures, choices.text("pick"));
  const ending = figures.length > 0 ? `${clauseOn(figures, ranking.measure)}.` : ifNone;
  const [headline, warnings] = [
    `${ranking.measure.opening}, ${ending}`,
    [leftOutRemark(ranking), warningsOn?.(ranking) ?? [], spreadRemark(ranking, figures)].flat(),
  ];
  return {
    ranking,
    headline,
    remarks: [
      warnings,
      versionRemark(figures),
      crossing(chart) ?? [],
      caveatsOf(ranking, figures),
      unrankedRemark(ranking, figures),
    ].flat(),
    chart: { ...chart, notes: [...warnings, ...(chart.notes ?? [])] },
    answer: headline,
  };
}
