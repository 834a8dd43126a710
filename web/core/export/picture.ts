// A chart or a table as an SVG file. It carries its title, key, caveats and sources, since it is seen away from the page.
import * as Plot from "@observablehq/plot";
import { cumsum, max, sum } from "d3-array";
import type { Table } from "../base/table.ts";
import { printable } from "../base/text.ts";
import { draw } from "../chart/draw.ts";
import { FONT, LINE, widest, wrapped } from "../chart/labels.ts";
import { keyOf, notesOf } from "../chart/notes.ts";
import { printColour } from "../chart/palette.ts";
import { element, plotOn, SHADES, setAttributes, shadeKey, texts } from "../chart/plot.ts";
import type { Canvas, Chart, Drawing } from "../chart/types.ts";
import { type Context, credit, footnotes } from "./table.ts";

const [WIDTH, PADDING] = [720, 16];
const [WIDEST_CELL, CELL_PADDING] = [300, 8];
const BOLD_FONT = 1.12 * FONT;

const paper = (document: Document, width: number): Canvas => ({
  document,
  width,
  text: "#222222",
  grid: "#e3e3e3",
  failure: "#b3261e",
  colourOf: printColour,
});

const escaped = (text: string): string =>
  printable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Node has no XMLSerializer, and a browser's lets through characters that XML forbids. */
function toXml(node: Node): string {
  if (node.nodeType !== node.ELEMENT_NODE) return escaped(node.textContent ?? "");
  const { localName, attributes, childNodes } = node as Element;
  const written = [...attributes].map(({ name, value }) => ` ${name}="${escaped(value)}"`);
  return `<${localName}${written.join("")}>${[...childNodes].map(toXml).join("")}</${localName}>`;
}

function framed(
  canvas: Canvas,
  { svg, height }: Omit<Drawing, "marks">,
  [title, headline]: [string, string | undefined],
  notes: (string | undefined)[],
): string {
  let top = PADDING;
  const paragraph = (
    text: string | undefined,
    fontSize: number,
    options: Plot.TextOptions = {},
  ) => {
    if (!text) return [];
    const lines = wrapped(text, canvas.width, options.fontWeight ? 1.12 * fontSize : fontSize);
    const tall = (lines.length * fontSize * LINE) / FONT;
    top += tall + 3;
    return texts([{ x: PADDING, y: top - 3 - tall / 2, lines }], { fontSize, ...options });
  };
  const above = [paragraph(title, 14, { fontWeight: 700 }), paragraph(headline, FONT)];
  setAttributes(svg, { x: PADDING, y: top + 6, overflow: "visible" });
  top += height + 14;
  const below = [...new Set(notes)].map((note) => paragraph(note, 10.5, { fill: "#555555" }));
  const whole = plotOn({ ...canvas, width: canvas.width + 2 * PADDING }, Math.ceil(top + PADDING), {
    marks: [Plot.frame({ fill: "#ffffff" }), above, () => svg as SVGElement, below],
  });
  whole.insertBefore(element(canvas, "title"), whole.firstChild).textContent = title;
  return `${toXml(whole).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')}\n`;
}

export function chartSvg(
  document: Document,
  chart: Chart,
  { headline, url }: Context = {},
): string {
  const canvas = paper(document, WIDTH);
  const sources = credit(chart.data.map(({ source }) => source));
  return framed(
    canvas,
    draw(chart, canvas),
    [chart.title, headline],
    [keyOf(chart), ...notesOf(chart), sources, url],
  );
}

export function tableSvg(document: Document, table: Table, url?: string): string {
  const { columns, rows, ratios, best, breaks = [] } = table;
  // A heading wraps to the width of its figures, or of its longest word.
  const natural = columns.map(({ heading }, i) => {
    const width = widest([...heading.split(" "), ...rows.map((row) => row[i] ?? "")], BOLD_FONT);
    return Math.min(width, WIDEST_CELL) + 2 * CELL_PADDING;
  });
  const canvas = paper(document, Math.max(Math.ceil(sum(natural)), WIDTH));
  const widths = natural.map((width) => (width * canvas.width) / sum(natural));
  const rights = cumsum(widths);
  const edges = [0];
  const cells = [columns.map(({ heading }) => heading), ...rows].flatMap((row, place) => {
    const wraps = widths.map((width, i) =>
      wrapped(row[i] ?? "", width - 2 * CELL_PADDING, BOLD_FONT),
    );
    const y1 = edges[place] as number;
    const y2 = y1 + (max(wraps, (lines) => lines.length) ?? 1) * LINE + CELL_PADDING;
    edges.push(y2);
    return wraps.map((lines, i) => {
      const [x2, isNumeric] = [rights[i] as number, !!columns[i]?.isNumeric];
      const x1 = x2 - (widths[i] as number);
      const x = isNumeric ? x2 - CELL_PADDING : x1 + CELL_PADDING;
      const isBold = place === 0 || !!best?.[place - 1]?.includes(i);
      return {
        lines,
        x,
        y: (y1 + y2) / 2,
        x1,
        x2,
        y1,
        y2,
        isNumeric,
        isBold,
        ratio: ratios?.[place - 1]?.[i],
      };
    });
  });
  const shaded = cells.filter(({ ratio }) => ratio);
  const bottom = edges.at(-1) as number;
  const key =
    shaded.length > 0
      ? shadeKey(
          canvas,
          "A cell's colour is its ratio to the best figure of its column:",
          bottom + 8,
        )
      : { marks: [], bottom };
  const isStrong = (_: number, i: number) =>
    i < 2 || i === edges.length - 1 || breaks.includes(i - 1);
  const svg = plotOn(canvas, key.bottom, {
    marks: [
      Plot.rect(shaded, { x1: "x1", x2: "x2", y1: "y1", y2: "y2", inset: 0.5, ...SHADES }),
      Plot.ruleY(edges, { stroke: (y, i) => (isStrong(y, i) ? canvas.text : canvas.grid) }),
      [false, true].flatMap((isNumeric) =>
        [false, true].map((isBold) =>
          texts(
            cells.filter((cell) => cell.isNumeric === isNumeric && cell.isBold === isBold),
            { textAnchor: isNumeric ? "end" : "start", fontWeight: isBold ? 700 : 400 },
          ),
        ),
      ),
      key.marks,
    ],
  });
  return framed(
    canvas,
    { svg, height: key.bottom },
    [table.caption, table.headline],
    [...footnotes(table), credit(table.sources), url],
  );
}
