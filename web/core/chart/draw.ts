// A chart as SVG, for pages and for files. This loads Observable Plot, so import it only when a chart is drawn.
import { drawHeat } from "./heat.ts";
import { drawLines } from "./lines.ts";
import { setAttributes } from "./plot.ts";
import { drawRows } from "./rows.ts";
import type { Canvas, Chart, Drawing } from "./types.ts";

const DRAWERS: Record<Chart["kind"], typeof drawLines> = {
  lines: drawLines,
  scatter: drawLines,
  share: drawLines,
  bars: drawRows,
  ranges: drawRows,
  heat: drawHeat,
};

export function draw(chart: Chart, canvas: Canvas): Drawing {
  const drawing = DRAWERS[chart.kind](chart, canvas);
  setAttributes(drawing.svg, { role: "img", "aria-label": chart.title });
  return drawing;
}
