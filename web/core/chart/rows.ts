// A row for each datum, with its name on the left and its figure on the right. Between them is a bar from zero, or
// in `ranges` a dot and its interval on a logarithmic axis, under a heading for each series.
import * as Plot from "@observablehq/plot";
import { group } from "d3-array";
import { valueAxis } from "./axes.ts";
import { LINE, widest, wrapped } from "./labels.ts";
import { centred, flowed, grouping, type Label, pixels, plotOn, symbolsOf, texts } from "./plot.ts";
import { opacityOf } from "./series.ts";
import { rowFigure } from "./text.ts";
import type { Canvas, Chart, Datum, Drawing } from "./types.ts";

const [GAP, BAR, BELOW] = [10, 12, 40];
/** Bold text is this much wider. */
const BOLD = 1.1;

type Row = Omit<Datum, "x"> & Label & { datum: Datum; reach: number };

export function drawRows(chart: Chart, canvas: Canvas): Drawing {
  const { kind, data, limit } = chart;
  const { width, text, grid, failure, colourOf } = canvas;
  const isBars = kind === "bars";
  const linesOf = ({ label, series }: Datum) => wrapped(label ?? series, (0.42 * width) / BOLD);
  const left = BOLD * widest(data.flatMap(linesOf)) + GAP;
  const right = width - widest(data.map((datum) => rowFigure(chart, datum))) - GAP;
  const x = { ...valueAxis(chart, (right - left) / 70), range: [left, right] };
  const toX = Plot.scale({ x }).apply;

  const [headings, rows]: [Label[], Row[]] = [[], []];
  let bottom = limit ? LINE + 3 : 0;
  const place = (lines: string[]) => {
    const reach = (lines.length * LINE + 7) / 2;
    bottom += 2 * reach;
    return { lines, x: 0, y: bottom - reach, reach };
  };
  for (const [series, own] of group(data, (one) => (isBars ? "" : one.series))) {
    if (!isBars) headings.push(place(wrapped(series, width / BOLD)));
    for (const datum of own) rows.push({ ...datum, datum, ...place(linesOf(datum)) });
  }
  // Where a bar's name is not its series', a key says what the colours mean.
  const colours = group(isBars ? data.filter(({ label }) => label) : [], (one) => one.series);
  const entries = [...colours].map(([name, [first]]) => ({ ...(first as Datum), name }));
  const key = flowed(canvas, entries.length > 1 ? entries : [], bottom + BELOW);

  const { into, gathered } = grouping(
    canvas,
    rows,
    (row) => ({
      [isBars ? "data-bar" : "data-range"]: row.label ?? row.series,
      "data-name": row.series,
      opacity: Math.sqrt(opacityOf(chart, row)),
      ...(row.isHighlighted && { "font-weight": 700 }),
    }),
    (row) => row,
  );
  const colour = (row: Datum) => colourOf(row.colour);
  const shown = ({ value = 0 }: Row) => (value > 0 ? value : undefined);
  const interval = { x1: ({ low = 0 }: Row) => Math.max(low, x.domain[0]), x2: "high", y: "y" };
  // A rule is drawn only behind rows, so that it crosses no heading.
  const rules = (values: number[], style: Plot.LinkOptions) =>
    Plot.ruleX(
      values.flatMap((value) =>
        [...group(rows, (row) => isBars || row.series).values()].map((own) => ({ value, own })),
      ),
      {
        x: "value",
        y1: ({ own }) => own[0].y - own[0].reach,
        y2: ({ own }) => own.at(-1).y + own.at(-1).reach,
        ...style,
      },
    );
  const dot = { x: shown, y: "y" };

  const svg = plotOn(canvas, key.bottom, {
    x,
    marginBottom: key.bottom - bottom,
    marks: [
      rules(x.ticks, { stroke: grid }),
      Plot.axisX(x.ticks, { tickSize: 0, tickPadding: 6, label: null, text: x.tickFormat }),
      centred(canvas, x.label, (left + right) / 2, bottom + 29),
      limit && [
        rules([limit.value], { stroke: text, strokeDasharray: "4 2" }),
        centred(canvas, limit.label, toX(limit.value), 9),
      ],
      texts(headings, { fontWeight: 600 }),
      texts(rows, { render: into() }),
      texts(rows, {
        x: pixels(() => width - 1),
        text: ({ datum }: Row) => rowFigure(chart, datum),
        textAnchor: "end",
        fill: (row: Row) => (row.failure || row.value === undefined ? failure : text),
        render: into(),
      }),
      isBars
        ? [
            Plot.ruleY(rows, {
              x1: 0,
              x2: (row: Row) => shown(row) && Math.max(row.value as number, x.domain[1] / 300),
              y: "y",
              stroke: colour,
              strokeWidth: BAR,
              strokeOpacity: (row: Row) => (row.estimate ? 0.45 : 1),
              render: into(),
            }),
            Plot.ruleY(rows, { ...interval, stroke: text, strokeWidth: 1.5, render: into() }),
          ]
        : [
            Plot.ruleY(rows, {
              ...interval,
              stroke: colour,
              strokeWidth: 5,
              strokeOpacity: 0.45,
              render: into(),
            }),
            Plot.dot(rows, {
              ...dot,
              filter: (row: Row) => !row.failure,
              fill: colour,
              r: 4,
              render: into("data-point"),
            }),
            Plot.dot(rows, {
              ...dot,
              filter: "failure",
              stroke: failure,
              strokeWidth: 2,
              symbol: "times",
              r: 5,
              render: into("data-failed"),
            }),
          ],
      gathered,
      symbolsOf(key.labels, { symbol: "square", fill: colour, r: 5 }),
      texts(key.labels),
    ],
  });
  return {
    svg,
    marks: rows.map(({ datum, y }) => ({ datum, x: 0, y, width })),
    height: key.bottom,
  };
}
