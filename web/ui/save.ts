import { slug } from "../core/base/hash.ts";
import type { Table } from "../core/base/table.ts";
import { chartSvg } from "../core/chart/draw.ts";
import type { Chart } from "../core/chart/types.ts";
import { toLatex } from "../core/export/latex.ts";
import { toCsv } from "../core/export/table.ts";
import { toPng } from "./png.ts";
import { download } from "./site.ts";

export async function saveAs(format: string, table: Table, chart: Chart | undefined, url: string) {
  const name = slug(table.caption);
  if (format === "CSV") return download(`${name}.csv`, toCsv(table.data));
  if (format === "LaTeX") return download(`${name}.tex`, toLatex(table, url));
  if (!chart) throw new Error("A table has no picture yet.");
  const svg = chartSvg(chart);
  download(`${name}.${format.toLowerCase()}`, format === "SVG" ? svg : await toPng(svg));
}
