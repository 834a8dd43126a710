// A ranking as a table that can be exported, and the words that explain its marks.
import { group } from "d3-array";
import type { Table } from "../base/table.ts";
import { BASE_UNITS, figureText } from "../chart/text.ts";
import { listed } from "../views/verdict.ts";
import { type Contest, type Entrant, labelWithSize, type Measure } from "./contest.ts";
import { figureOf, type Ranking, type Row, standingOf } from "./ranking.ts";
import type { View } from "./view.ts";

export const MISSING = "–";
export const CAVEAT = "†";
const MOST_NAMED = 4;

/** Why an entrant has no figure for a measure. */
export function absenceOf({ cells, gaps }: Entrant, { id }: Measure): string {
  const failure = cells.get(id)?.failure;
  return failure ? `failed: ${failure}` : (gaps?.get(id) ?? "not measured");
}

/** What the marks in these rows and columns mean. */
export function legendOf(rows: Row[], measures: Measure[]): string {
  const cells = rows.flatMap(({ entrant }) => measures.map(({ id }) => entrant.cells.get(id)));
  return [
    "Lower is better. Each figure has its ratio to the best of its column, and how far it may be off where that is known.",
    "Bold figures are the best, or too close to it to tell apart.",
    cells.some((cell) => cell?.estimate) && "≈ marks an estimate, whose ± is its interval.",
    cells.some((cell) => cell?.estimate === "at_least") && "≥ marks a lower bound.",
    cells.includes(undefined) && `${MISSING} means that there is no figure.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Each caveat and failure once, with the figures that it is about. */
function cellNotes(rows: Row[], measures: Measure[]): string[] {
  const marked = rows.flatMap(({ entrant: { name, cells } }) =>
    measures.flatMap(({ id, label }) => {
      const { caveat, failure } = cells.get(id) ?? {};
      const note = failure ? `It failed: ${failure}.` : caveat;
      return note ? [{ note, name, label, mark: failure ? "" : `${CAVEAT} ` }] : [];
    }),
  );
  const some = (items: string[]) => {
    const all = [...new Set(items)];
    const rest = all.length - MOST_NAMED;
    return listed(rest > 1 ? [...all.slice(0, MOST_NAMED), `${rest} more`] : all);
  };
  return [...group(marked, ({ note }) => note)].map(([note, own]) => {
    const [names, labels] = [own.map(({ name }) => name), own.map(({ label }) => label)];
    return `${own[0]?.mark}${some(names)} (${some(labels)}): ${note}`;
  });
}

/** What to know before citing these rows and columns. */
export const notesOn = (contest: Contest, rows: Row[], measures: Measure[]): string[] => [
  ...measures.flatMap(({ method }) => method ?? []),
  ...contest.notes,
  ...cellNotes(rows, measures),
];

function dataOf(ranking: Ranking): Table["data"] {
  const { contest, rows } = ranking;
  return rows.flatMap(({ entrant, place, isOut }) =>
    (isOut ? [] : contest.measures).map((measure) => {
      const [figure, cell] = [figureOf(entrant, measure), entrant.cells.get(measure.id)];
      const { value, low, high, resolution, estimate, threads, version, date, source } =
        figure ?? {};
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
        basis: !figure
          ? absenceOf(entrant, measure)
          : estimate
            ? `estimate (${estimate})`
            : "measured",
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

/** It has the `shown` rows, and leaves out the columns that the visitor has not ticked. Its data has everything. */
export function rankingTable({ ranking, headline, remarks }: View, shown: Row[]): Table {
  const { contest } = ranking;
  const rows = shown.filter(({ isOut }) => !isOut);
  const measures = contest.measures.filter(
    (one) => one.isCounted !== false || one === ranking.measure,
  );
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
        heading: labelWithSize(one),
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
    notes: notesOn(contest, rows, measures),
  };
}
