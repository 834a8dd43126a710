// A row for each series and a column for each size. Sizes that do not fit the width go on in another block below.
import * as Plot from "@observablehq/plot";
import { group } from "d3-array";
import { LINE, widest, wrapped } from "./labels.ts";
import { grouping, type Label, plotOn, raised, SHADES, shadeKey, texts } from "./plot.ts";
import { opacityOf, ratiosIn, sizeBlocks } from "./series.ts";
import { figureText, heatTitle, sizeWithUnit } from "./text.ts";
import type { Canvas, Chart, Datum, Drawing } from "./types.ts";

const [CELL, SMALL_FONT] = [22, 10];

export function drawHeat(chart: Chart, canvas: Canvas): Drawing {
  const { data, unit } = chart;
  const figures = data.flatMap((datum) => [figureText(datum, unit), sizeWithUnit(datum.x ?? 1)]);
  const blocks = sizeBlocks(chart, canvas.width / (widest(figures, SMALL_FONT) + 4));
  const column = canvas.width / (blocks[0]?.length ?? 1);
  const ratioOf = ratiosIn(chart);

  const [headings, names]: [Label[], Label[]] = [[], []];
  const cells: (Label & { series: string; datum: Datum; ratio?: number })[] = [];
  let top = 0;
  for (const sizes of blocks) {
    const centre = (size = 1) => (sizes.indexOf(size) + 0.5) * column;
    headings.push(
      ...sizes.map((size) => ({ x: centre(size), y: top + 13, lines: [sizeWithUnit(size)] })),
    );
    top += CELL;
    const inBlock = data.filter(({ x = 1 }) => sizes.includes(x));
    for (const [series, own] of group(inBlock, (one) => one.series)) {
      const lines = wrapped(series, canvas.width);
      names.push({ x: 0, y: top + (lines.length * LINE) / 2 + 2, lines });
      top += lines.length * LINE + 3 + CELL;
      for (const datum of own)
        cells.push({
          series,
          datum,
          ratio: ratioOf(datum),
          x: centre(datum.x),
          y: top - CELL / 2,
          lines: [figureText(datum, unit)],
        });
    }
    top += 10;
  }
  const key = shadeKey(canvas, heatTitle(chart), top);
  const { into, gathered } = grouping(canvas, cells, (cell) => ({
    "data-line": cell.series,
    opacity: Math.sqrt(opacityOf(chart, cell)),
  }));
  const box = {
    x1: ({ x }: Label) => x - column / 2,
    x2: ({ x }: Label) => x + column / 2 - 1,
    y1: ({ y }: Label) => y - CELL / 2,
    y2: ({ y }: Label) => y + CELL / 2,
  };
  const svg = plotOn(canvas, key.bottom, {
    marks: [
      texts(headings, {
        textAnchor: "middle",
        fontSize: 11,
        fontWeight: 600,
        render: raised(canvas),
      }),
      texts(names),
      Plot.rect(
        headings.filter(({ lines }) => chart.at && lines[0] === sizeWithUnit(chart.at)),
        { ...box, insetTop: 1, stroke: canvas.text },
      ),
      Plot.rect(cells, {
        ...box,
        ...SHADES,
        render: into("data-cell"),
      }),
      texts(cells, { textAnchor: "middle", fontSize: SMALL_FONT, render: into() }),
      gathered,
      key.marks,
    ],
  });
  return { svg, marks: cells.map(({ datum, x, y }) => ({ datum, x, y })), height: key.bottom };
}
