// Lines, staircases and scattered points. Each series is named at its end, in a column to the right of the axes.
import * as Plot from "@observablehq/plot";
import { greatest, group, sort, sum } from "d3-array";
import { valueAxis, xAxis } from "./axes.ts";
import { LINE, spread, widest, wrapped } from "./labels.ts";
import {
  centred,
  element,
  flowed,
  grouping,
  looks,
  plotOn,
  raised,
  SYMBOL,
  symbolsOf,
  texts,
} from "./plot.ts";
import { bandOf, dashedIn, drawable, joinedIn, opacityOf, symbolsIn } from "./series.ts";
import { nameOf, xText } from "./text.ts";
import type { Canvas, Chart, Datum, Drawing } from "./types.ts";

/** The room below the axes, and between the axes and the names. */
const [BELOW, GAP] = [44, 16];
const MOST_NAMED_POINTS = 24;

type Named = Datum & { name: string };

/** The points that are named where they lie, and the entries of a key below the chart. */
function naming({ kind }: Chart, data: Datum[], room: number): { ends: Named[]; key: Named[] } {
  const lastOf = (own: Datum[]) =>
    greatest(own, ({ x = 1, value }) => (value === undefined ? -1 / x : x)) as Datum;
  const series = [...group(data, (one) => one.series)].map(([name, own]) => ({
    ...lastOf(own),
    name,
  }));
  const points = data.map((datum) => ({ ...datum, name: nameOf(datum) }));
  const isCloud =
    points.length > Math.min(group(points, ({ name }) => name).size, MOST_NAMED_POINTS);
  if (kind === "scatter" && isCloud) return { ends: [], key: series };
  // The title names a lone staircase or estimate.
  const isPlain = kind === "share" || (kind === "lines" && data.every((one) => one.estimate));
  if (isPlain && series.length === 1) return { ends: [], key: [] };
  const ends = sort(kind === "scatter" ? points : series, ({ value = Number.MAX_VALUE }) => -value);
  if (ends.every(({ name }) => wrapped(name, room).length <= 2)) return { ends, key: [] };
  // Where the names would crowd out the lines, each end has a number and the key has the names.
  return {
    ends: ends.map((end, i) => ({ ...end, name: `${i + 1}` })),
    key: ends.map((end, i) => ({ ...end, name: `${i + 1}: ${end.name}` })),
  };
}

export function drawLines(chart: Chart, canvas: Canvas): Drawing {
  const { kind, at, guide = [] } = chart;
  const { width, text, grid, colourOf } = canvas;
  // The series that is picked out is drawn last, above the others.
  const data = sort(drawable(chart), (datum) => opacityOf(chart, datum));
  const room = Math.max(0.24 * width, 92);
  const { ends, key } = naming(chart, drawable(chart), room);
  const names = ends.map((end) => ({ ...end, lines: wrapped(end.name, room) }));
  const heights = names.map(({ lines }) => lines.length * LINE + 2);

  const top = at === undefined ? 30 : 44;
  const bottom =
    top + Math.max(Math.round(Math.min(360, Math.max(230, width * 0.45))), sum(heights));
  const y = { ...valueAxis(chart, 8), range: [bottom, top] };
  const left = widest(y.ticks.map(y.tickFormat)) + 8;
  const right = width - Math.max(GAP + SYMBOL + widest(names.flatMap(({ lines }) => lines)), 36);
  const x = { ...xAxis(chart, (right - left) / 76), range: [left + 6, right] };
  const [toX, toY] = [Plot.scale({ x }).apply, Plot.scale({ y }).apply];
  const xOf = ({ x: size = 1 }: Datum) => size;
  const yOf = ({ value = y.domain[1] }: Datum) => value;
  const onAxis = (value = 0) => Math.max(value, y.domain[0]);

  const wanted = names.map((end, i) => ({ y: toY(yOf(end)), height: heights[i] as number }));
  const centres = spread(wanted, top - 8, bottom + 2);
  const beside = names.map((end, i) => ({
    ...end,
    end,
    x: right + GAP + SYMBOL,
    y: centres[i] as number,
  }));
  const below = flowed(canvas, key, bottom + BELOW);
  const labels = [...beside, ...below.labels];
  const leaders = beside.map(({ end, y: centre }) => {
    const [from, level] = [toX(xOf(end)), toY(yOf(end))];
    return `M${from} ${level}H${right + 3}L${right + GAP - 1} ${centre}`;
  });

  const [isJoined, isDashed, hasSymbol] = [joinedIn(chart), dashedIn(chart), symbolsIn(chart)];
  const touchesDashes = new Set(
    [...group(data.filter(isJoined), (one) => one.series).values()].flatMap((own) =>
      own.filter((_, i) => own.slice(Math.max(i - 1, 0), i + 2).some(isDashed)),
    ),
  );
  const lines = grouping(canvas, data, (one) => ({
    "data-line": one.series,
    opacity: opacityOf(chart, one),
  }));
  const named = grouping(canvas, labels, (one) => ({
    "data-name": one.series,
    opacity: Math.sqrt(opacityOf(chart, one)),
  }));
  const stroke = ({ colour }: Datum) => colourOf(colour);
  const line = (isIn: (datum: Datum) => boolean, options: Plot.LineOptions) =>
    Plot.line(data, {
      filter: isJoined,
      x: xOf,
      y: (one: Datum) => (isIn(one) ? one.value : undefined),
      stroke,
      strokeWidth: 1.75,
      curve: kind === "share" ? "step-after" : "linear",
      ...options,
    });
  const dot = (filter: (datum: Datum) => unknown, options: Plot.DotOptions, hook?: string) =>
    Plot.dot(data, { filter, x: xOf, y: yOf, stroke, render: lines.into(hook), ...options });
  const estimated = new Set(data.flatMap(({ estimate, series }) => (estimate ? series : [])));
  // A whisker that its symbol would cover is not worth an element.
  const hasWhisker = (one: Datum) =>
    !(one.estimate && isJoined(one)) && toY(onAxis(one.low)) - toY(one.high) > 5;
  const isMixed = data.some(({ estimate }) => !estimate);
  const tick = { tickSize: 0, label: null };

  const height = below.bottom;
  const svg = plotOn(canvas, height, {
    x,
    y,
    marginTop: top,
    marginBottom: height - bottom,
    marginLeft: left,
    marginRight: width - right,
    marks: [
      Plot.gridX(x.ticks, { stroke: grid, strokeOpacity: 1 }),
      Plot.gridY(y.ticks, { stroke: grid, strokeOpacity: 1 }),
      Plot.axisX(x.ticks, { ...tick, tickPadding: 11, text: x.tickFormat, render: raised(canvas) }),
      Plot.axisY(y.ticks, { ...tick, tickPadding: 6, text: y.tickFormat }),
      centred(canvas, x.label, (left + right) / 2, bottom + 34),
      texts([{ x: 0, y: 9, lines: [y.label] }]),
      at === undefined
        ? []
        : [
            Plot.ruleX([at], { stroke: text, strokeOpacity: 0.55 }),
            centred(canvas, xText(chart, { x: at }) as string, toX(at), top - 17),
          ],
      Plot.line(guide, {
        x: "x",
        y: "value",
        stroke: text,
        strokeWidth: 1.2,
        strokeDasharray: "1 4",
        className: "guide",
      }),
      () =>
        element(canvas, "path", { d: leaders.join(""), fill: "none", stroke: text, opacity: 0.25 }),
      Plot.areaY(data, {
        filter: (one: Datum) => isJoined(one) && estimated.has(one.series),
        x: xOf,
        y1: (one: Datum) => onAxis(bandOf(one)[0]),
        y2: (one: Datum) => bandOf(one)[1],
        fill: stroke,
        fillOpacity: 0.14,
        render: lines.into(),
      }),
      line((one) => !isDashed(one), { render: lines.into() }),
      line((one) => touchesDashes.has(one), {
        strokeDasharray: "5 4",
        strokeLinecap: "butt",
        render: lines.into("data-dashed"),
      }),
      Plot.ruleX(data, {
        filter: hasWhisker,
        x: xOf,
        y1: ({ low }: Datum) => onAxis(low),
        y2: "high",
        stroke,
        render: lines.into(),
      }),
      dot(hasSymbol, { ...looks(canvas), r: kind === "lines" ? 3.2 : 4.5 }, "data-point"),
      dot((one) => isMixed && one.estimate && hasSymbol(one), {
        r: 9,
        strokeWidth: 1,
        strokeDasharray: "2 2",
      }),
      dot(
        ({ value }) => value === undefined,
        { symbol: "times", r: 5, strokeWidth: 2 },
        "data-failed",
      ),
      lines.gathered,
      symbolsOf(labels, { ...looks(canvas), r: 3.6, render: named.into() }),
      texts(labels, { render: named.into() }),
      named.gathered,
    ],
  });
  const marks = drawable(chart).map((datum) => ({ datum, x: toX(xOf(datum)), y: toY(yOf(datum)) }));
  return { svg, marks, height };
}
