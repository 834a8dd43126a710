// A ranking as a table that can be exported, and the words that explain its marks.
import { plural } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import type { Table } from "../base/table.ts";
import { BASE_UNITS, csvBasis, figureText } from "../chart/text.ts";
import { cellNotes } from "./caveats.ts";
import {
  type Contest,
  type Entrant,
  hasSizesApart,
  inProse,
  labelWithSize,
  type Measure,
} from "./contest.ts";
import { figureOf, type Ranking, type Row, standingOf } from "./ranking.ts";
import type { View } from "./view.ts";

export const MISSING = "–";
export const CAVEAT = "*";

/** Why an entrant has no figure for a measure. */
export function absenceOf({ cells, gaps }: Entrant, { id }: Measure): string {
  const failure = cells.get(id)?.failure;
  return failure ? `failed: ${failure}` : (gaps.get(id) ?? "not measured");
}

/** What the marks in these rows and columns mean. */
export function legendOf(rows: Row[], measures: Measure[]): string {
  const cells = rows.flatMap(({ entrant }) => measures.map(({ id }) => entrant.cells.get(id)));
  return [
    "Lower is better. Each figure has its ratio to the best of its column, and how far it may be off where that is known.",
    "Bold figures are the best, or too close to it to tell apart.",
    cells.some((cell) => cell?.estimate) && "≈ marks an estimate, whose ± is its interval.",
    cells.some((cell) => cell?.estimate === "at_least") && "≥ marks a lower bound.",
    cells.some((cell) => cell?.caveat) &&
      `${CAVEAT} marks a figure with a caveat, which the notes have.`,
    cells.includes(undefined) && `${MISSING} means that there is no figure.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What to know before citing these rows and columns. */
export const notesOn = (contest: Contest, rows: Row[], measures: Measure[]): string[] => [
  ...measures.flatMap(({ method }) => method ?? []),
  ...contest.notes,
  ...cellNotes(
    rows.map(({ entrant }) => entrant),
    measures,
  ),
];

function dataOf(ranking: Ranking): Table["data"] {
  const { contest, rows } = ranking;
  return rows.flatMap(({ entrant, place, isOut }) =>
    (isOut ? [] : contest.measures).map((measure) => {
      const [figure, cell] = [figureOf(entrant, measure), entrant.cells.get(measure.id)];
      const { value, low, high, resolution, threads, version, date, source } = figure ?? {};
      return {
        place,
        entrant: entrant.name,
        measure: measure.label,
        size: figure?.x ?? measure.at,
        size_unit: measure.sizeUnit,
        value,
        low,
        high,
        rounded_to: resolution,
        unit: BASE_UNITS[measure.unit],
        ratio_to_best: figure && standingOf(ranking, measure, figure).ratio,
        basis: figure ? csvBasis(figure) : absenceOf(entrant, measure),
        ...Object.fromEntries(
          contest.properties.map(({ id }) => [id, entrant.properties?.[id]?.text]),
        ),
        ...cell?.about,
        context: contest.context,
        threads,
        version,
        date,
        source,
        note: cell?.caveat ?? cell?.note,
      };
    }),
  );
}

/** It has the `shown` rows, and leaves out the columns that are empty, minor or not ticked. Its data has everything. */
export function rankingTable({ ranking, headline, remarks }: View, shown: Row[]): Table {
  const { contest } = ranking;
  const rows = shown.filter(({ isOut }) => !isOut);
  const wanted = contest.measures.filter(
    (one) => (one.isCounted ?? !one.isMinor) || one === ranking.measure,
  );
  const unwanted = contest.measures.length - wanted.length;
  const measures = wanted.filter(({ id }) => rows.some(({ entrant }) => entrant.cells.has(id)));
  const empty = wanted.filter((one) => !measures.includes(one)).map(inProse);
  const standings = rows.map(({ entrant }) =>
    measures.map((measure) => {
      const figure = figureOf(entrant, measure);
      return figure && { figure, ...standingOf(ranking, measure, figure) };
    }),
  );
  const before = [contest.entrantLabel, "Version and date"];
  return {
    caption: contest.context,
    headline: [headline, ...remarks].join(" "),
    columns: [
      ...before.map((heading) => ({ heading })),
      ...measures.map((one) => ({
        heading: hasSizesApart(contest) ? labelWithSize(one) : one.label,
        isNumeric: true,
      })),
      ...contest.properties.map(({ label }) => ({ heading: label })),
    ],
    rows: rows.map(({ entrant }, i) => [
      entrant.name,
      entrant.detail,
      ...measures.map(({ id, unit }, j) => {
        const { figure, text } = standings[i]?.[j] ?? {};
        if (!figure) return entrant.cells.has(id) ? "failed" : MISSING;
        const written = `${figureText(figure, unit)}${figure.caveat ? CAVEAT : ""}`;
        return text ? `${written} (${text})` : written;
      }),
      ...contest.properties.map(({ id }) => entrant.properties?.[id]?.text ?? ""),
    ]),
    best: standings.map((row) =>
      row.flatMap((one, j) => (one?.isLeader ? [before.length + j] : [])),
    ),
    ratios: standings.map((row) => [
      ...before.map(() => undefined),
      ...row.map((one) => one?.ratio),
    ]),
    data: dataOf(ranking),
    legend: legendOf(rows, measures),
    sources: [...new Set(standings.flat().flatMap((one) => one?.figure.source ?? []))],
    notes: [
      ...(empty.length > 0 ? [`No row has a figure for ${listed(empty)}.`] : []),
      ...(unwanted > 0 ? [`The page and the CSV have ${plural(unwanted, "more column")}.`] : []),
      ...notesOn(contest, rows, measures),
    ],
  };
}
