// What every picture asks of Observable Plot.
import * as Plot from "@observablehq/plot";
import { group, rollup } from "d3-array";
import { FONT, LINE, widthOf, wrapped } from "./labels.ts";
import { markerOf, RATIO_STEPS, SHADE_OPACITY, shadeOfRatio } from "./palette.ts";
import type { Canvas, Look } from "./types.ts";

const AS_GIVEN = { type: "identity" } as const;
const FACES = "'Inter Variable', Inter, Helvetica, Arial, sans-serif";

/** Unless `options` has scales for them, positions are in pixels. */
export function plotOn(canvas: Canvas, height: number, options: Plot.PlotOptions): Element {
  const { document, width } = canvas;
  const scales = { x: AS_GIVEN, y: AS_GIVEN, color: AS_GIVEN, opacity: AS_GIVEN };
  const svg = Plot.plot({ document, width, height, margin: 0, axis: null, ...scales, ...options });
  // The site's Content-Security-Policy forbids a <style>, and ARIA forbids a label on a group.
  svg.querySelector("style")?.remove();
  for (const part of svg.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  svg.removeAttribute("class");
  setAttributes(svg, {
    "font-size": FONT,
    "font-family": FACES,
    color: canvas.text,
    fill: canvas.text,
  });
  return svg;
}

export function setAttributes(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

export function element({ document }: Canvas, tag: string, attributes = {}): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  return made;
}

/**
 * Gathers what several marks draw of `data` into one SVG group for each series, or for each `keyOf`. That is much
 * faster than marks for each. `into` gives a mark its `render` option, and `gathered` is the mark that shows the groups.
 */
export function grouping<T extends { series: string }>(
  canvas: Canvas,
  data: T[],
  attributesOf: (row: T) => Record<string, string | number>,
  keyOf = (row: T): unknown => row.series,
): { into(hook?: string): Plot.RenderFunction; gathered(): SVGElement } {
  const root = element(canvas, "g");
  const groups = rollup(
    data,
    ([first]) => root.appendChild(element(canvas, "g", attributesOf(first as T))),
    keyOf,
  );
  const into =
    (hook?: string): Plot.RenderFunction =>
    (index, scales, values, dimensions, context, next) => {
      for (const [key, own] of group(index, (i) => keyOf(data[i] as T))) {
        const drawn = next?.(own, scales, values, dimensions, context);
        if (hook) for (const child of drawn?.children ?? []) child.setAttribute(hook, "");
        if (drawn?.firstChild) groups.get(key)?.append(drawn);
      }
      return null;
    };
  return { into, gathered: () => root };
}

/** A position in pixels, on a chart that has scales. */
export const pixels = <T>(value: (row: T) => number): Plot.ChannelValueSpec => ({
  value,
  scale: null,
});

export interface Label {
  x: number;
  y: number;
  lines: string[];
}

/** Texts that start at their `x`, and are centred on their `y`. */
export const texts = (labels: Label[], options: Plot.TextOptions = {}): Plot.Markish =>
  Plot.text(labels, {
    x: pixels(({ x }: Label) => x),
    y: pixels(({ y }: Label) => y),
    text: ({ lines }: Label) => lines.join("\n"),
    textAnchor: "start",
    lineHeight: LINE / FONT,
    ...options,
  });

/** A text that is centred on `x`, or as near to it as the picture's edges allow. */
export function centred({ width }: Canvas, text: string, x: number, y: number): Plot.Markish {
  const reach = widthOf(text) / 2;
  const within = Math.max(Math.min(x, width - reach), reach);
  return texts([{ x: within, y, lines: [text] }], { textAnchor: "middle" });
}

/** A `render` option that writes 2^20 with a raised exponent. */
export const raised =
  (canvas: Canvas): Plot.RenderFunction =>
  (index, scales, values, dimensions, context, next) => {
    const drawn = next?.(index, scales, values, dimensions, context) ?? null;
    for (const text of drawn?.querySelectorAll("text") ?? []) {
      const [, exponent] = text.textContent.split("^");
      if (!exponent) continue;
      text.textContent = "2";
      text.appendChild(element(canvas, "tspan", { dy: -5, "font-size": 10 })).textContent =
        exponent;
    }
    return drawn;
  };

/** The options of a dot that has its series' colour and marker. */
export const looks = ({ colourOf }: Canvas): Plot.DotOptions => ({
  symbol: (look: Look) => markerOf(look).shape,
  stroke: ({ colour }: Look) => colourOf(colour),
  fill: (look: Look) => (markerOf(look).isHollow ? "none" : colourOf(look.colour)),
  strokeWidth: 1.4,
  r: 3.2,
});

/** The room that a key's symbol takes before its name. */
export const SYMBOL = 15;

/** Lays names out in rows from `top` down, each with room for a symbol. */
export function flowed<T extends { name: string }>(
  { width }: Canvas,
  entries: T[],
  top: number,
): { labels: (T & Label)[]; bottom: number } {
  let [x, y, bottom] = [0, top, top];
  const labels = entries.map((entry) => {
    const lines = wrapped(entry.name, width - SYMBOL);
    const length = SYMBOL + widthOf(entry.name);
    if (x + length > width) [x, y] = [0, bottom];
    bottom = y + lines.length * LINE + 4;
    const label = { ...entry, lines, x: x + SYMBOL, y: (y + bottom) / 2 };
    x += length + 10;
    return label;
  });
  return { labels, bottom };
}

/** The symbols before a key's names. */
export const symbolsOf = (labels: Label[], options: Plot.DotOptions): Plot.Markish =>
  Plot.dot(labels, {
    x: pixels(({ x }: Label) => x - SYMBOL + 6),
    y: pixels(({ y }: Label) => y),
    ...options,
  });

export const SHADES = {
  fill: ({ ratio }: { ratio?: number }) => (ratio ? shadeOfRatio(ratio) : "none"),
  fillOpacity: SHADE_OPACITY,
};

/** The scale of a heat map's or a table's shades. */
export function shadeKey(
  canvas: Canvas,
  title: string,
  top: number,
): { marks: Plot.Markish; bottom: number } {
  const lines = wrapped(title, canvas.width);
  const steps = RATIO_STEPS.map(({ ratio, label }) => ({ ratio, name: label }));
  const { labels, bottom } = flowed(canvas, steps, top + lines.length * LINE + 2);
  const heading = { x: 0, y: top + (lines.length * LINE) / 2, lines };
  return {
    marks: [
      texts([heading, ...labels]),
      symbolsOf(labels, { ...SHADES, symbol: "square", r: 6.5 }),
    ],
    bottom,
  };
}
