// A contest in order of one of its measures, with each figure held against the best of its column.
import { ascending, least, rank as ranks, sort } from "d3-array";
import type { Datum } from "../chart/types.ts";
import { isCoarse, ratioText } from "../views/verdict.ts";
import { beats, isExact, rangeOf } from "../views/winners.ts";
import type { Cell, Contest, Entrant, Measure } from "./contest.ts";

export interface Row {
  entrant: Entrant;
  /** From 1. An entrant without a figure to rank it by has none. */
  place?: number;
  /** Whether the visitor has taken it out of the ranking. */
  isOut: boolean;
}

export interface Ranking {
  contest: Contest;
  measure: Measure;
  /** The ranked ones first, then those that lack the figure, and then those that were taken out. */
  rows: Row[];
  /** By the measure's id, the lowest figure among the entrants that are in. */
  best: Map<string, Cell | undefined>;
}

export const figureOf = ({ cells }: Entrant, { id }: Pick<Measure, "id">): Cell | undefined =>
  cells.get(id)?.value === undefined ? undefined : cells.get(id);

export function rank(contest: Contest, by: string, without: string[]): Ranking {
  const { measures, entrants } = contest;
  const measure = measures.find(({ id }) => id === by) as Measure;
  const kept = entrants.filter(({ name }) => !without.includes(name));
  const valueIn =
    ({ id }: Measure) =>
    (entrant: Entrant) =>
      entrant.cells.get(id)?.value;
  const ranked = sort(
    kept.filter((entrant) => figureOf(entrant, measure)),
    valueIn(measure),
  );
  // Equal figures share a place.
  const places = ranks(ranked, valueIn(measure));
  const rows = [
    ...ranked.map((entrant, i) => ({ entrant, place: (places[i] as number) + 1, isOut: false })),
    ...kept.filter((one) => !figureOf(one, measure)).map((entrant) => ({ entrant, isOut: false })),
    ...entrants
      .filter(({ name }) => without.includes(name))
      .map((entrant) => ({ entrant, isOut: true })),
  ];
  const best = new Map(
    measures.map((one) => [one.id, least(kept, valueIn(one))?.cells.get(one.id)]),
  );
  return { contest, measure, rows, best };
}

/** The figures that decide the ranking, the lowest first. */
export const rankedFigures = ({ rows, measure }: Ranking): Cell[] =>
  rows.flatMap(({ entrant, place }) => (place && figureOf(entrant, measure)) || []);

/** How a figure compares with the best of its column. */
export interface Standing {
  /** Absent where either figure is 0, or the best is only a lower bound. */
  ratio?: number;
  /** Whether it is the best, or too close to the best to tell them apart. */
  isLeader: boolean;
  /** The ratio, and then how far the figure may be off. */
  text: string;
}

/** A range whose two sides differ by more than this, in percent, is written with both. */
const LOPSIDED = 5;

function uncertaintyText(figure: Datum): string {
  const [low, high] = rangeOf(figure);
  if (isExact(figure) || high === Infinity || !figure.value) return "";
  if (figure.low === undefined && !isCoarse(figure)) return "";
  const [below, above] = [figure.value - low, high - figure.value].map((length) =>
    Math.ceil((100 * length) / (figure.value as number)),
  ) as [number, number];
  const isLopsided = Math.abs(above - below) > LOPSIDED;
  return isLopsided ? `−${below}% +${above}%` : `±${Math.max(below, above)}%`;
}

export function standingOf(ranking: Ranking, { id, unit }: Measure, figure: Datum): Standing {
  const best = ranking.best.get(id) ?? figure;
  const isKnown = (best.value ?? 0) > 0 && best.estimate !== "at_least";
  const ratio = isKnown ? (figure.value ?? 0) / (best.value as number) : undefined;
  const bound = figure.estimate === "at_least" ? "≥ " : "";
  // A score is its own ratio.
  const text = [
    unit !== "ratio" && ratio && `${bound}${ratioText(ratio)}×`,
    uncertaintyText(figure),
  ];
  return { ratio, isLeader: !beats(best, figure), text: text.filter(Boolean).join(" ") };
}

/** How the rows are shown: in the order of the ranking, of their names, or of a property. */
export const BY_RANK = "rank";
export const BY_NAME = "name";

/** An `order` that starts with a minus is reversed. Rows without a figure stay after the ranked ones. */
export function sortedRows({ rows }: Ranking, order: string): Row[] {
  const [key, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  if (key === BY_NAME)
    return rows.toSorted((a, b) => sign * a.entrant.name.localeCompare(b.entrant.name, "en"));
  const keyOf = ({ entrant, place }: Row) =>
    sign * ((key === BY_RANK ? place : entrant.properties?.[key]?.order) ?? sign * Infinity);
  return rows.toSorted((a, b) => ascending(keyOf(a), keyOf(b)));
}
