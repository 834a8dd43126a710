// What every kind of chart draws with: text that fits, symbols, and the legend.
import { rollup } from "d3-array";
import { symbol, symbolsFill } from "d3-shape";
import { type Shape, shape } from "./svg.ts";
import type { Chart, Datum, Theme } from "./types.ts";

export const FONT = 12;
/** Wide enough for most faces at this size; there is no way to measure text outside a browser. */
export const CHARACTER_WIDTH = 6.6;
const LEGEND_ROW = 20;
/** Circle, square, triangle, diamond, star and wye. A cross means a failure. */
const SYMBOLS = [0, 3, 5, 2, 4, 6].map((place) => symbolsFill[place]);

export interface Style {
  stroke: string;
  /** Which of the series of this colour it is. */
  variant: number;
  isEstimate: boolean;
}

export function fitted(text: string, width: number): string {
  const longest = Math.max(Math.floor(width / CHARACTER_WIDTH), 2);
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
}

export function powerLabel(power: number, x: number, y: number): Shape {
  return shape(
    "text",
    { x, y, textAnchor: "middle" },
    "2",
    shape("tspan", { dy: -5, fontSize: 10 }, String(power)),
  );
}

export const colourOf = ({ palette }: Theme, colour: number): string =>
  palette[colour % palette.length] as string;

export function stylesOf(data: Datum[], theme: Theme): Map<string, Style> {
  const styles = new Map<string, Style>();
  const measured = new Set(data.flatMap(({ series, estimate }) => (estimate ? [] : [series])));
  for (const { series, colour, marker: variant } of data) {
    if (styles.has(series)) continue;
    const [stroke, isEstimate] = [colourOf(theme, colour), !measured.has(series)];
    const alike = [...styles.values()].filter(
      (one) => one.stroke === stroke && one.isEstimate === isEstimate,
    );
    styles.set(series, { stroke, isEstimate, variant: variant ?? alike.length });
  }
  return styles;
}

/** A series that is in several of the charts has one mark in all. */
export function withSharedMarks(charts: Chart[]): Chart[] {
  const byColour = rollup(
    charts.flatMap(({ data }) => data),
    (alike) => [...new Set(alike.map(({ series }) => series))],
    ({ colour }) => colour,
  );
  const marked = (datum: Datum) => ({
    ...datum,
    marker: byColour.get(datum.colour)?.indexOf(datum.series),
  });
  return charts.map((chart) => ({ ...chart, data: chart.data.map(marked) }));
}

const at = (x: number, y: number) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

export function dot(
  { stroke, variant }: Style,
  theme: Theme,
  x: number,
  y: number,
  size = 26,
): Shape {
  const d = symbol(SYMBOLS[variant % SYMBOLS.length], size).digits(1)() ?? "";
  // The symbols come round again with the other filling.
  const fill = (variant + Math.floor(variant / SYMBOLS.length)) % 2 ? theme.background : stroke;
  return shape("path", {
    "data-point": "",
    d,
    transform: at(x, y),
    stroke,
    strokeWidth: 1.4,
    fill,
  });
}

export function cross(stroke: string, x: number, y: number): Shape {
  return shape("path", {
    "data-failed": "",
    d: "M-4-4L4 4M-4 4L4-4",
    transform: at(x, y),
    stroke,
    strokeWidth: 2,
  });
}

export function legend(
  styles: Map<string, Style>,
  theme: Theme,
  width: number,
  top: number,
): { shapes: Shape[]; bottom: number } {
  let [x, y] = [0, top + 14];
  const shapes = [...styles].flatMap(([name, style]) => {
    const text = fitted(name, width - 20);
    const length = 30 + text.length * CHARACTER_WIDTH;
    if (x > 0 && x + length > width) [x, y] = [0, y + LEGEND_ROW];
    const key = style.isEstimate
      ? shape("rect", { x, y: y - 6, width: 12, height: 3, fill: style.stroke })
      : dot(style, theme, x + 6, y - 4, 44);
    const label = shape("text", { x: x + 17, y }, text);
    x += length;
    return [key, label];
  });
  return { shapes, bottom: styles.size > 0 ? y + 8 : top };
}
