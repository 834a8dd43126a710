// The table that a paper has: schemes against sizes, with the best of each row marked.

import { cross, group, min, range } from "d3-array";
import { formatSize } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import type { Table } from "../base/table.ts";
import type { Amount, ConfigurationId, DatasetIndex, Query } from "../base/types.ts";
import type { Chart } from "../chart/types.ts";
import type { NamedSweep } from "./analysis.ts";
import type { PricedLines } from "./lines.ts";
import {
  amountData,
  caption,
  describe,
  distinctNames,
  EXTRAPOLATED,
  marked,
  onOneLine,
  sharedWarnings,
  sweepPlot,
} from "./reports.ts";

const CLOSE = "≈";

export interface Grid {
  schemes: string[];
  figures: string[];
}

const spoken = (name: string) => name.replaceAll("_", " ");

/** Where the names are SCHEME_FIGURE, for each of several schemes and of several figures. */
export function gridOf(names: string[]): Grid | undefined {
  const halves = names.map((name) => /^(.+)_([^_]+)$/.exec(name) ?? []);
  const [schemes = [], figures = []] = [1, 2].map((i) => [
    ...new Set(halves.flatMap((half) => half[i] ?? [])),
  ]);
  const all = cross(schemes, figures, (scheme, figure) => `${scheme}_${figure}`);
  const isFull = all.length === names.length && all.every((name) => names.includes(name));
  return isFull && schemes.length > 1 && figures.length > 1 ? { schemes, figures } : undefined;
}

/** The positions of the lines that can be compared, under what they share: their figure, or else their unit. */
function rivalsIn({ names, sweeps }: PricedLines): [title: string, positions: number[]][] {
  const grid = gridOf(names);
  if (grid)
    return grid.figures.map((figure) => [
      figure,
      grid.schemes.map((scheme) => names.indexOf(`${scheme}_${figure}`)),
    ]);
  return [
    ...group(range(names.length), (i) => sweeps[0]?.[i]?.amounts.find(Boolean)?.unit ?? "count"),
  ];
}

/** A lower bound is never the best, and hides which is. */
function bestOf(amounts: (Amount | null | undefined)[]): { isBest: boolean; isClose: boolean }[] {
  const known = amounts.filter((amount) => !!amount);
  const least = min(known, ({ value }) => value);
  const isComparable = known.length > 1 && known.every(({ unit }) => unit === known[0]?.unit);
  return amounts.map((amount) => {
    const isBest = isComparable && amount?.value === least && amount?.basis !== "at_least";
    const isClose =
      isBest &&
      known.some((other) => other.value !== least && other.low <= (amount as Amount).high);
    return { isBest, isClose };
  });
}

const configurationsOf = ({ sweeps }: PricedLines) =>
  sweeps.map(([first]) => first?.configuration as ConfigurationId);

/** `isStacked` gives a grid a column for each scheme, and a group of rows for each figure. */
export function schemesTable(
  index: DatasetIndex,
  query: Query,
  priced: PricedLines,
  isStacked: boolean,
): Table {
  const { names, variable, values, sweeps, leftOut } = priced;
  const ids = configurationsOf(priced);
  const grid = isStacked ? gridOf(names) : undefined;
  const [rivals, places] = [rivalsIn(priced), distinctNames(index, ids)];
  const hasPlaces = ids.length > 1 || !values;
  const cases = cross(range(ids.length), range(values?.length ?? 1));
  const rows = cross(grid ? rivals : [["", range(names.length)] as const], cases).map(
    ([[figure, shown], [place, size]]) => {
      const amounts = (sweeps[place] as NamedSweep[]).map((line) => line.amounts[size]);
      const marks = new Map(
        rivals.flatMap(([, own]) =>
          bestOf(own.map((i) => amounts[i])).map((mark, i) => [own[i], mark]),
        ),
      );
      const labels = [
        ...(grid ? [place + size === 0 ? spoken(figure) : ""] : []),
        ...(hasPlaces
          ? [
              ids.length > 1
                ? (places[place] as string)
                : describe(index, ids[0] as ConfigurationId),
            ]
          : []),
        ...(values ? [formatSize(values[size] as number)] : []),
      ];
      return {
        cells: [
          ...labels,
          ...shown.map((i) => `${marks.get(i)?.isClose ? `${CLOSE} ` : ""}${marked(amounts[i])}`),
        ],
        best: shown.flatMap((line, i) => (marks.get(line)?.isBest ? labels.length + i : [])),
      };
    },
  );
  const headings = grid?.schemes ?? sweeps[0]?.map(({ name }) => name) ?? [];
  const has = (mark: string) => rows.some(({ cells }) => cells.some((cell) => cell.includes(mark)));
  const all = sweeps.flat();
  return {
    caption: caption(index, query, ids, names[0] ? listed(headings.map(spoken)) : undefined),
    columns: [
      ...(grid ? [{ heading: "Cost" }] : []),
      ...(hasPlaces ? [{ heading: "On", isName: true }] : []),
      ...(values ? [{ heading: variable, isNumeric: true, isName: true }] : []),
      ...headings.map((heading) => ({ heading, isNumeric: true })),
    ],
    rows: rows.map(({ cells }) => cells),
    best: rows.map(({ best }) => best),
    breaks: range(cases.length, rows.length, cases.length),
    data: all.flatMap(({ name, configuration, amounts }) =>
      amounts.map((amount, i) => ({
        name,
        ...configuration,
        ...(values && { variable, at: values[i] }),
        ...(amount && amountData(amount)),
      })),
    ),
    sources: all.flatMap(({ sources = [] }) => sources),
    legend:
      [
        rows.some(({ best }) => best.length > 0) && "The best of each row is marked.",
        has(CLOSE) && `${CLOSE} Another's 90% interval overlaps the best.`,
        has("†") && EXTRAPOLATED,
      ]
        .filter(Boolean)
        .join(" ") || undefined,
    notes: [
      ...(names[0] && onOneLine(query.formula)
        ? [`The lines are ${onOneLine(query.formula)}.`]
        : []),
      ...new Set(all.flatMap(({ error }) => error?.message ?? [])),
      ...leftOut,
      ...sharedWarnings(
        sweeps.map((own, i) => ({
          name: places[i] as string,
          warnings: own.flatMap(({ warnings }) => warnings),
        })),
      ),
    ],
  };
}

/** A plot for each group of lines that can be compared: against the variable, or else as bars. */
export function schemesPlots(index: DatasetIndex, query: Query, priced: PricedLines): Chart[] {
  const { names, variable, values, sweeps } = priced;
  const ids = configurationsOf(priced);
  const places = distinctNames(index, ids);
  const schemes = gridOf(names)?.schemes;
  return rivalsIn(priced).map(([title, positions]) => {
    const lines = sweeps.flatMap((own, place) =>
      positions.map((position, i) => {
        const line = own[position] as NamedSweep;
        const name = [
          schemes?.[i] ?? line.name,
          ...(sweeps.length > 1 ? [places[place]] : []),
        ].join(", ");
        return { ...line, name };
      }),
    );
    const named = listed((schemes ?? positions.map((i) => names[i] ?? "")).map(spoken));
    const subject = schemes ? `${spoken(title)} for ${named}` : named || undefined;
    const plot = sweepPlot(caption(index, query, ids, subject), variable, values ?? [], lines);
    return values ? plot : { ...plot, kind: "bars" };
  });
}
