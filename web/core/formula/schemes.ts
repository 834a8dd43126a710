// The table that a paper has: schemes against sizes, with the best of each row marked.

import { cross, group, min, range } from "d3-array";
import { formatSize } from "../base/format.ts";
import { listed } from "../base/prose.ts";
import type { Table } from "../base/table.ts";
import type { Amount, ConfigurationId, DatasetIndex, Query } from "../base/types.ts";
import type { Chart } from "../chart/types.ts";
import type { NamedSweep } from "./analysis.ts";
import { caption } from "./caption.ts";
import { unequalThreadsNotes } from "./defaults.ts";
import { describe, distinctNames, nameWithWhere, whereText } from "./labels.ts";
import type { PricedLines } from "./lines.ts";
import { leftOutNotes, oneMachineNotes, sharedWarnings } from "./notes.ts";
import { sweepPlot } from "./plot.ts";
import { amountData, EXTRAPOLATED, marked } from "./reports.ts";
import { configurationData } from "./rows.ts";

const CLOSE = "≈";

export interface Grid {
  schemes: string[];
  figures: string[];
}

const spoken = (name: string) => name.replaceAll("_", " ");

/** A name such as `KZG_open` is of a scheme and of one of its figures. */
function halvesOf(name: string): { scheme?: string; figure?: string } {
  return /^(?<scheme>[\p{L}\d_']+)_(?<figure>[\p{L}\d']+)$/u.exec(name)?.groups ?? {};
}

/** Where the names are SCHEME_FIGURE, for each of several schemes and of several figures. */
export function gridOf(names: string[]): Grid | undefined {
  const [schemes = [], figures = []] = (["scheme", "figure"] as const).map((half) => [
    ...new Set(names.flatMap((name) => halvesOf(name)[half] ?? [])),
  ]);
  const all = cross(schemes, figures, (scheme, figure) => `${scheme}_${figure}`);
  const isFull = all.length === names.length && all.every((name) => names.includes(name));
  return isFull && schemes.length > 1 && figures.length > 1 ? { schemes, figures } : undefined;
}

const unitOf = ({ sweeps }: PricedLines, line: number) =>
  sweeps[0]?.[line]?.amounts.find(Boolean)?.unit ?? "count";

/** The positions of the lines that share an axis, under what they share: their figure, or else their unit. */
function groupsIn(priced: PricedLines, grid?: Grid): [title: string, positions: number[]][] {
  const { names } = priced;
  if (!grid) return [...group(range(names.length), (line) => unitOf(priced, line))];
  return grid.figures.map((figure) => [
    figure,
    grid.schemes.map((scheme) => names.indexOf(`${scheme}_${figure}`)),
  ]);
}

/** A cell of the table, as the position of its configuration and that of its line. */
type Cell = [configuration: number, line: number];

/**
 * The sets of cells that compete at one size. Schemes compete in each figure that they share. Where
 * there are no such schemes, configurations compete in each line, or if there is only one, the lines of
 * one unit do.
 */
function rivalsIn(priced: PricedLines): Cell[][] {
  const { names, sweeps } = priced;
  const [configurations, lines] = [range(sweeps.length), range(names.length)];
  const halves = names.map(halvesOf);
  const hasFigures = halves.every(({ figure }) => figure);
  const byFigure = [...group(lines, (line) => halves[line]?.figure).values()];
  const inEachRow = (groups: number[][]) =>
    cross(configurations, groups, (row, own) => own.map((line): Cell => [row, line]));
  if (hasFigures && byFigure.length < names.length) return inEachRow(byFigure);
  if (sweeps.length > 1) return lines.map((line) => configurations.map((row): Cell => [row, line]));
  // One scheme's signing and verifying are no alternatives to each other.
  if (hasFigures && new Set(halves.map(({ scheme }) => scheme)).size === 1) return [];
  return inEachRow(groupsIn(priced).map(([, positions]) => positions));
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

/** Where `on` has put some lines, if that is one place for all of them and in every row. */
function sharedWhere(index: DatasetIndex, lines: NamedSweep[]): string | undefined {
  const texts = lines.map(({ configuration, on }) => on && whereText(index, configuration, on));
  return new Set(texts).size === 1 ? texts[0] : undefined;
}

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
  const marks = range(values?.length ?? 1).map(
    (size) =>
      new Map(
        rivals.flatMap((cells) =>
          bestOf(cells.map(([place, line]) => sweeps[place]?.[line]?.amounts[size])).map(
            (mark, i) => [`${cells[i]}`, mark],
          ),
        ),
      ),
  );
  const rows = cross(
    grid ? groupsIn(priced, grid) : [["", range(names.length)] as const],
    cases,
  ).map(([[figure, shown], [place, size]]) => {
    const amounts = (sweeps[place] as NamedSweep[]).map((line) => line.amounts[size]);
    const markOf = (line: number) => marks[size]?.get(`${[place, line]}`);
    const labels = [
      ...(grid ? [place + size === 0 ? spoken(figure) : ""] : []),
      ...(hasPlaces
        ? [ids.length > 1 ? (places[place] as string) : describe(index, ids[0] as ConfigurationId)]
        : []),
      ...(values ? [formatSize(values[size] as number)] : []),
    ];
    return {
      cells: [
        ...labels,
        ...shown.map((i) => `${markOf(i)?.isClose ? `${CLOSE} ` : ""}${marked(amounts[i])}`),
      ],
      best: shown.flatMap((line, i) => (markOf(line)?.isBest ? labels.length + i : [])),
    };
  });
  const headings = grid?.schemes ?? sweeps[0]?.map(({ name }) => name) ?? [];
  const under = headings.map((heading, i) =>
    sweeps.flatMap((own) =>
      own.filter(({ name }, line) => (grid ? halvesOf(name).scheme === heading : line === i)),
    ),
  );
  const wheres = under.map((lines) => sharedWhere(index, lines));
  const whereNotes = under.flatMap((lines, i) =>
    lines.flatMap(({ name, configuration, on }) =>
      on && !wheres[i]
        ? `${ids.length > 1 ? `With ${describe(index, configuration)}, ` : ""}${spoken(name)} is priced on ${whereText(index, configuration, on)}.`
        : [],
    ),
  );
  const isByRow = rivals.every((cells) => cells.every(([place]) => place === cells[0]?.[0]));
  const has = (mark: string) => rows.some(({ cells }) => cells.some((cell) => cell.includes(mark)));
  const all = sweeps.flat();
  return {
    caption: caption(index, query, all, names[0] ? listed(headings.map(spoken)) : undefined),
    columns: [
      ...(grid ? [{ heading: "Cost" }] : []),
      ...(hasPlaces ? [{ heading: "On", isName: true }] : []),
      ...(values ? [{ heading: variable, isNumeric: true, isName: true }] : []),
      ...headings.map((heading, i) => ({
        heading: wheres[i] ? `${heading} (${wheres[i]})` : heading,
        isNumeric: true,
      })),
    ],
    rows: rows.map(({ cells }) => cells),
    best: rows.map(({ best }) => best),
    breaks: range(cases.length, rows.length, cases.length),
    data: all.flatMap(({ name, amounts, ...line }) =>
      amounts.map((amount, i) => ({
        name,
        ...configurationData(index, line),
        ...(values && { variable, at: values[i] }),
        ...(amount && amountData(amount)),
      })),
    ),
    sources: all.flatMap(({ sources = [] }) => sources),
    legend:
      [
        rows.some(({ best }) => best.length > 0) &&
          (isByRow
            ? "The best of each row is marked."
            : `The best of each column is marked${values ? ", at each size" : ""}.`),
        has(CLOSE) && `${CLOSE} Another's 90% interval overlaps the best.`,
        has("†") && EXTRAPOLATED,
      ]
        .filter(Boolean)
        .join(" ") || undefined,
    notes: [
      ...whereNotes,
      ...new Set(
        sweeps.flatMap((own) => {
          const used = own.flatMap(
            ({ on, configuration }) => on ?? { ...configuration, threads: query.threads },
          );
          return unequalThreadsNotes(index, used).map(({ message }) => message);
        }),
      ),
      ...new Set(all.flatMap(({ error }) => error?.message ?? [])),
      ...leftOutNotes(leftOut),
      ...oneMachineNotes(index, query, ids),
      ...sharedWarnings(
        sweeps.map((own, i) => ({
          name: places[i] as string,
          warnings: own.flatMap(({ warnings }) => warnings),
        })),
      ),
    ],
  };
}

/**
 * A plot for each group of lines that can be compared: against the variable, or else as bars.
 * `isJoined` puts all the lines of one unit in one plot, even where they are of different figures.
 */
export function schemesPlots(
  index: DatasetIndex,
  query: Query,
  priced: PricedLines,
  isJoined = false,
): Chart[] {
  const { names, variable, values, sweeps } = priced;
  const ids = configurationsOf(priced);
  const places = distinctNames(index, ids);
  const grid = isJoined ? undefined : gridOf(names);
  const schemes = grid?.schemes;
  return groupsIn(priced, grid).map(([title, positions]) => {
    const lines = sweeps.flatMap((own, place) =>
      positions.map((position, i) => {
        const line = own[position] as NamedSweep;
        const name = [
          nameWithWhere(index, spoken(schemes?.[i] ?? line.name), line),
          ...(sweeps.length > 1 ? [places[place]] : []),
        ].join(", ");
        return { ...line, name };
      }),
    );
    const named = listed((schemes ?? positions.map((i) => names[i] ?? "")).map(spoken));
    const subject = schemes ? `${spoken(title)} for ${named}` : named || undefined;
    const plot = sweepPlot(caption(index, query, lines, subject), variable, values ?? [], lines);
    return values ? plot : { ...plot, kind: "bars" };
  });
}
